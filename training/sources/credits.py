"""Where the recordings come from, and on what terms."""

from typing import NamedTuple


class Source(NamedTuple):
    name: str
    credit: str
    licence: str
    origin: str
    commit: str = ""  # only of a git repository


_CORPORA = [
    ("philharmonia", "Philharmonia Orchestra", "any use but redistribution as samples"),
    ("iowa", "University of Iowa Musical Instrument Samples", "unrestricted"),
    ("karoryfer", "Karoryfer Samples, D. Smolken", "CC0"),
    ("hydrogen", "The authors of Hydrogen's kits", "by kit: GPL, CC0, CC BY, CC BY-SA"),
    ("sonicpi", "Sonic Pi, Freesound's authors", "CC0"),
    ("nsynth", "Google Magenta", "CC BY 4.0"),
    ("esc10", "Karol Piczak, Freesound's authors", "CC BY 3.0"),
]
_DEBIAN = [
    ("alsa-utils", "The ALSA project", "GPL-2"),
    ("asterisk-core-sounds-en-g722", "Allison Smith", "CC BY-SA 3.0"),
    ("avldrums.lv2-soundfont", "Glen MacArthur, Robin Gareus", "GPL-2+"),
    ("csound-soundfont", "Csound's sf_GMbank, author unnamed", "public domain"),
    ("denemo-data", "Milton Paredes (Airfont 320)", "GPL-2"),
    ("fluid-soundfont-gm", "Frank Wen", "MIT"),
    ("freepats", "FreePats, Michael Fischer", "GPL-2+"),
    ("grandorgue-demo", "Milan Digital Audio", "GPL-2+ or CC BY-SA 2.5"),
    ("lmms-common", "LMMS's authors", "GPL-2+"),
    ("musescore-general-soundfont-lossless", "S. Christian Collins, AKAI", "MIT, public domain"),
    ("opl3-soundfont", "Zandro Reveille", "CC BY-SA 4.0"),
    ("sonic-pi-samples", "Sonic Pi, Freesound's authors", "CC0"),
    ("timgm6mb-soundfont", "Tim Brechbill, David Bolton", "GPL-2"),
]
_SFZ = [
    ("BengtNilsson.HeadroomPiano", "Bengt Nilsson", "CC BY 4.0", "2a7df3f72522"),
    ("Discord-SFZ-GM-Bank", "Jeff Learman (the steel guitar)", "CC0", "7a9c478fe331"),
    ("DrumGizmo.MuldjordKit", "Lars Muldjord, DrumGizmo", "CC BY 4.0", "fc165714974a"),
    ("EthanWiner.Soundfonts", "Ethan Winer", "public domain", "173e3f897a92"),
    ("GregSullivan.E-Pianos", "Greg Sullivan", "CC BY 3.0", "8c3e581acda3"),
    ("Ixox.Flute", "Xavier Hosxe", "CC BY 4.0", "0cc54468bb0d"),
    ("MTG.SoloSax", "Music Technology Group", "CC BY 4.0", "b494d256549b"),
    ("SamsSonor", "Sam Greene", "CC BY-SA 4.0", "ef3e32058924"),
    ("body_percussion", "D. Smolken", "CC0", "4ac9d8966679"),
    ("ganjo", "itsclipping", "CC0", "ccff5cd5cd3b"),
    ("karoryfer.bear-sax", "Karoryfer Samples", "CC0", "7abb3c652525"),
    ("karoryfer.caveman-cosmonaut", "Karoryfer Samples", "CC0", "9de9bcfcbc6d"),
    ("karoryfer.emilyguitar", "Karoryfer Samples", "CC0", "b4920dc662fd"),
    ("karoryfer.frankensnare", "Karoryfer Samples", "CC0", "9151c2d79fcb"),
    ("karoryfer.gogodze-phu-vol-i", "Karoryfer Samples", "CC0", "7452f62060cd"),
    ("karoryfer.gogodze-phu-vol-ii", "Karoryfer Samples", "CC0", "69a0274cdc39"),
    ("karoryfer.meatbass", "Karoryfer Samples", "CC0", "ac9e859564bd"),
    ("karoryfer.pastabass", "Karoryfer Samples", "CC0", "90135cd026db"),
    ("karoryfer.war-tuba", "Karoryfer Samples", "CC0", "5b62dd6ef6b0"),
    ("kinwie.dim-cabasa", "kinwie, Dimas Syah", "CC BY 4.0", "016457e51a3e"),
    ("legato_vocal_tutorial", "Karoryfer Samples", "CC0", "fac6461ee4c7"),
]

SOURCES = {
    source.name: source
    for source in [
        *(Source(*row, "benchmark corpora") for row in _CORPORA),
        *(Source(*row, "Debian") for row in _DEBIAN),
        *(
            Source(name, credit, licence, f"https://github.com/sfzinstruments/{name}", commit)
            for name, credit, licence, commit in _SFZ
        ),
        Source("synthesised", "Timbrary", "MIT", "generated from a seed"),
    ]
}
