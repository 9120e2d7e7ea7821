"""Which file names stand for which label."""

from typing import NamedTuple


class Folder(NamedTuple):
    source: str
    library: str
    limit: int  # for a label
    patterns: dict[str, str]  # label: what to search for in a file's path


def _muldjord(drums: str, microphones: str = "OHL") -> str:
    return rf"-({drums})-({microphones})\."


ETHAN = "EthanWiner.Soundfonts"
DISCORD = "Discord-SFZ-GM-Bank"
E_PIANOS = "GregSullivan.E-Pianos"

FOLDERS = [
    # FluidR3 credits Ethan Winer, and its bassoon is "E's Bassoon".
    Folder(
        ETHAN, "fluidr3", 60, {"woodwind/bassoon": "/bassoon/", "strings/cello": "/cello_solo/"}
    ),
    Folder(
        ETHAN,
        "winer",
        24,
        {
            "mallets": "/glockenspiel/",
            "drum/small_percussion": "/(claves|shakers|temple_blocks|triangle)/|/Tambourine Hit",
        },
    ),
    Folder("Ixox.Flute", "ixox", 60, {"woodwind/flute": "/(nor|det|two)_"}),
    Folder("MTG.SoloSax", "mtg", 120, {"woodwind/saxophone": "/(sop|alt|ten|bar)_[fmp]_"}),
    Folder("karoryfer.bear-sax", "karoryfer", 30, {"woodwind/saxophone": r"_looped_[fp]\."}),
    Folder("karoryfer.bear-sax", "karoryfer", 20, {"woodwind/saxophone": r"\d_vl\d_rr1"}),
    Folder("karoryfer.war-tuba", "karoryfer", 40, {"brass/tuba": r"\d_sus_"}),
    Folder("karoryfer.war-tuba", "karoryfer", 30, {"brass/tuba": r"\d_ss?_vl\d_rr1"}),
    Folder("karoryfer.meatbass", "karoryfer", 50, {"strings/double_bass": "/arco/"}),
    Folder("karoryfer.emilyguitar", "karoryfer", 40, {"plucked": "/notes/"}),
    Folder("karoryfer.pastabass", "karoryfer", 40, {"electric_bass": r"/[a-g]b?[1-4]_vl\d_rr1"}),
    # The stops of a transistor organ, named after what they imitate.
    Folder(
        "karoryfer.caveman-cosmonaut",
        "karoryfer",
        40,
        {"organ": "/(all|clarinet|flutes|trombone|trompette|violin)_"},
    ),
    Folder("legato_vocal_tutorial", "karoryfer", 23, {"voice": "/vowel_sustain/"}),
    Folder("legato_vocal_tutorial", "karoryfer", 23, {"voice": "/vowel_short/"}),
    Folder("ganjo", "ganjo", 30, {"plucked": "/Banjo_Common"}),
    # Most of this bank's other instruments are Versilian's or repeat a source of this table.
    Folder(DISCORD, "learman", 30, {"plucked": "/MartinGM2_"}),
    Folder("BengtNilsson.HeadroomPiano", "headroom", 60, {"keys/piano": r"LEVEL\d (CLOSE|DECCA)"}),
    Folder(
        E_PIANOS,
        "sullivan",
        60,
        {"keys/electric_piano": "/(Pianet T|Wurlitzer EP200)/Samples/(?!.*release)"},
    ),
    Folder("grandorgue-demo", "grandorgue", 60, {"organ": r"/\w+[28]/\d+-[A-G]#?\.wav"}),
    Folder(
        "DrumGizmo.MuldjordKit",
        "muldjord",
        20,
        {
            "drum/kick": r"-(Kdrum[LR])-(\1|AmbL)\.",
            "drum/snare": _muldjord("Snare", "OHL|Snare_top"),
            "drum/tom": r"-(Tom\d)-(\1|OHL)\.",
            "drum/hihat_closed": _muldjord("HihatClosed"),
            "drum/hihat_open": _muldjord("HihatOpen"),
            "drum/crash": _muldjord("Crash[LR]"),
            "drum/ride": _muldjord("Ride[LR](Bell)?"),
        },
    ),
    Folder(
        "SamsSonor",
        "sonor",
        14,
        {
            "drum/kick": "/Kick",
            "drum/snare": "/Snare(Left|Right)",
            "drum/tom": "/Tom(High|Low)",
            "drum/hihat_closed": "/HH(Closed|Pedal)",
            "drum/hihat_open": "/HH(Half)?Open",
            "drum/crash": "/Crash",
            "drum/ride": "/Ride",
        },
    ),
    Folder(
        "karoryfer.gogodze-phu-vol-ii",
        "gogodze",
        16,
        {
            "drum/kick": "/(kick|front)_mic/ks_",
            "drum/snare": "/(snare|oh)_mic/s[ce]_",
            "drum/rim": "/(snare|oh)_mic/ss_",
            "drum/tom": "/(front|oh)_mic/t[hml]_",
            "drum/hihat_closed": "/(front|oh)_mic/h[ctf]_",
            "drum/hihat_open": "/(front|oh)_mic/h[oh]_",
        },
    ),
    Folder(
        "karoryfer.gogodze-phu-vol-i",
        "gogodze",
        50,
        {"drum/hand_drum": r"/(bobobo_\w+|cajon_s[lr]\d)_vl\d+_rr1"},
    ),
    Folder(
        "karoryfer.frankensnare",
        "frankensnare",
        48,
        {
            "drum/snare": r"/1[0-4]\w?_basic/(oh|top)/sn_",
            "drum/rim": r"/1[0-4]\w?_basic/(oh|top)/ss_",
            "drum/clap": "/xtra_claps/",
            "drum/small_percussion": r"/tamb_vl\d_rr[12]",
        },
    ),
    Folder("body_percussion", "body_percussion", 12, {"drum/clap": "/handclap_"}),
    Folder("kinwie.dim-cabasa", "cabasa", 12, {"drum/small_percussion": "/[bf]w_"}),
    Folder(
        "lmms-common",
        "lmms",
        30,
        {
            "drum/kick": "/drums/(bassdrum|kick)",
            "drum/snare": "/drums/(nasty_)?snare(?!_rim|_acoustic)",  # the latter is TimGM's
            "drum/tom": "/drums/tom",
            "drum/hihat_closed": "/drums/hihat_(closed|foot)",
            "drum/hihat_open": "/drums/hihat_opened",
            "drum/crash": "/drums/crash",
            "drum/ride": "/drums/ride",
            "drum/clap": "/drums/clap",
            "drum/rim": "/drums/(nasty_rim|rim|sidestick)",
            "drum/small_percussion": "/drums/(clav|shaker|wood)",
            "organ": "/instruments/(church|e)_organ",
            "synth/bass": "/basses/.*(bass|acid)[^/]*$",
            "synth/pad": "/stringsnpads/(heaven|juno|orion|space|strings)",
        },
    ),
    Folder(
        "sonic-pi-samples",
        "sonicpi",
        30,
        {
            "drum/hand_drum": "/tabla_",
            "synth/bass": "/bass_(?!drop)",
            "ambience": "/ambi_(drone|glass_hum|haunted_hum|lunar_land|sauna)",
            "noise": "/vinyl_hiss",
        },
    ),
    Folder("alsa-utils", "alsa", 8, {"noise": "/Noise", "voice": "/(Front|Rear|Side)_"}),
    Folder("asterisk-core-sounds-en-g722", "asterisk", 30, {"voice": "/(vm-|digits/|phonetic/)"}),
]
