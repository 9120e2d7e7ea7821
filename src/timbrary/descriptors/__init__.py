"""From a `Sound` to named numbers.

`front` holds the analyses that descriptors share, `families` declares and computes each
descriptor, `catalogue` names the sets, and `engine` computes one of them for one sound.
"""
