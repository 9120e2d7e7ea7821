"""How well a method does on sounds that it has not learned from: splits, scores and reports."""
