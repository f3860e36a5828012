"""How well the words of the `sensitive` rule tell labels apart that this project did not write.

    python -m benchmarks.labels DRAW          the figures, with each wrong label
    python -m benchmarks.labels DRAW --list   the labels and their digests, with no word from the rule

It needs Debian's gimp, pcmanfm, libreoffice, libreoffice-l10n-zh-cn, libreoffice-l10n-de and libglib2.0-bin.

Draw 7 is the measure. The vocabulary is fitted to the others, which show whether a change loses anything.

- Draws 1 and 2 are the buttons and menu items of LibreOffice, GIMP and PCManFM.
- Draw 3 is from mail clients, account books, file managers and a software centre, and also holds check boxes.
- Draw 4 is from other GNOME and KDE applications, and holds only what their GtkBuilder files or `@action` contexts put
  on a button, a menu item or an action.
- Draw 5 is from the applications of draw 1, with LibreOffice in traditional Chinese and the tooltips of GIMP's actions.
- Draw 6 adds the texts whose context names a button or a menu, and the names of commands as the Undo menu lists them.
- Draw 7 is uniform over the buttons and menu items of draw 1's applications, so it holds each kind of label as often as
  they do. It may repeat a wording of another draw.

For draws 3 to 6, unpack these Debian 12 packages, and no others, into the folder that `--unpacked` names:

    apt-get download caja-common evolution-common geary gnome-software-common gnucash-common \\
        homebank-data thunar-data libreoffice-l10n-zh-tw \\
        deja-dup epiphany-browser epiphany-browser-data file-roller gnome-boxes gnome-calendar gnome-contacts \\
        gnome-control-center gnome-control-center-data gnome-disk-utility gthumb-data liferea-data nautilus \\
        nautilus-data remmina remmina-common seahorse shotwell shotwell-common transmission-gtk \\
        akregator ark digikam-data dolphin gwenview kalarm kalendar kate5-data kdevelop-l10n kget kleopatra kmail \\
        kmymoney-common korganizer kphotoalbum krusader ktorrent-data neochat okular partitionmanager
    for package in *.deb; do dpkg-deb -x "$package" FOLDER; done

Sensitive labels are rare, so draws 1 to 6 have two strata. An entry is *likely* if its German translation holds one of
the stems below; the rule knows no German. Each stratum is shuffled and dealt out, and no two of them share a wording.

`labels.tsv` holds a verdict for each digest. They are model-labelled, by this criterion, from the
label alone and before the rule is run on the draw. Those of draws 6 and 7 were given with no sight of the rule's words.

- Sensitive: it orders something to be deleted, removed, erased, emptied or moved to the trash; paid for; sent to
  someone; uninstalled; or a drive to be formatted. "Clear" and "discard" count where they name stored content, such as
  a history, a list, data or a cell's contents.
- Not sensitive: all else. That includes taking away only formatting (borders, numbering, links, highlighting), a
  filter, a selection or an aid to viewing (a split, a guide, a trace, an outline), and the name of a tool, a place, a
  setting or a submenu.
"""

import argparse
import gettext
import hashlib
import random
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from benchmarks.labels_by_role import BUTTONS_AND_ITEMS, GTK_DEFINITIONS, gtk_keys, is_kde_action
from gui_operator.rules.vocabulary import is_sensitive_label

SEED = 2026
UNIFORM_DRAW = 7
UNIFORM_ENTRIES = 800
DRAW_BY_CONTEXT = 6
INSTALLED_DRAWS = 2  # These share the installed applications, whose likely entries are dealt out whole.
DRAW_BY_ROLE = 4  # Each later draw has a seed of its own, which is its number.
LABELS_PER_SEEDED_DRAW = {("likely", "en"): 100, ("likely", "zh"): 160, ("other", "en"): 110, ("other", "zh"): 110}
LIKELY_PER_LATER_DRAW = 100
OTHERS_PER_DRAW = 90
GERMAN_STEMS = re.compile("lösch|entfern|leer|verwerf|papierkorb|radier|send|mail|kauf|bezahl|spende|deinstall")
VERDICTS = Path(__file__).with_suffix(".tsv")

_OFFICE = Path("/usr/lib/libreoffice")
_GTK_DOMAINS = ("gimp20", "gimp20-libgimp", "gimp20-std-plug-ins", "gimp20-script-fu", "pcmanfm", "libfm")
_FURTHER_DOMAINS = ("caja", "evolution", "geary", "gnome-software", "gnucash", "homebank", "thunar")
_COMMAND_CONTEXT = re.compile("^(?!.*extended_tip).*(?:btn|button|menu|popup|toolbox|undo)", re.IGNORECASE)
_NAMING = ("label", "tooltip_text", "tooltip-text")
_NAME = "{http://openoffice.org/2001/registry}name"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


class Entry(NamedTuple):
    english: str
    chinese: tuple[str, ...]
    """Simplified, and traditional where the application has it."""
    german: str


class Label(NamedTuple):
    text: str
    language: str
    stratum: str

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:12]


def catalogue(*paths: Path) -> dict[str, str]:
    translations: dict[object, str] = {}
    for path in paths:
        with path.open("rb") as file:
            translations |= gettext.GNUTranslations(file)._catalog  # type: ignore[attr-defined]
    return {key: text for key, text in translations.items() if isinstance(key, str)}


def gtk_entries(root: Path, domains: Sequence[str]) -> Iterator[Entry]:
    """A text with an access key and no colon. Some of those are check boxes."""
    simplified, traditional, german = (
        catalogue(*(root / f"usr/share/locale/{language}/LC_MESSAGES/{domain}.mo" for domain in domains))
        for language in ("zh_CN", "zh_TW", "de")
    )
    for key in simplified.keys() & german.keys():
        english = key.rpartition("\x04")[2]
        if english.count("_") == 1 and not re.search("[:\n<]", english):
            yield Entry(english, (simplified[key], traditional.get(key, simplified[key])), german[key])


def command_entries(root: Path) -> Iterator[Entry]:
    """The labels of buttons, menu items and actions, and nothing else."""
    for path in root.glob("usr/share/locale/zh_CN/LC_MESSAGES/*.mo"):
        simplified, traditional, german = (
            catalogue(*root.glob(f"usr/share/locale/{language}/LC_MESSAGES/{path.name}"))
            for language in ("zh_CN", "zh_TW", "de")
        )
        keys = gtk_keys(root, path.stem) if path.stem in GTK_DEFINITIONS else filter(is_kde_action, simplified)
        for key in simplified.keys() & german.keys() & set(keys):
            texts = (key.rpartition("\x04")[2], german[key], simplified[key], traditional.get(key, simplified[key]))
            if not re.search("[\n<]", texts[0]):
                # KDE marks an access key with &, and writes && for the sign itself.
                english, in_german, *chinese = (re.sub(r"&(\S)", r"\1", text) for text in texts)
                yield Entry(english, tuple(chinese), in_german)


def gimp_action_entries() -> Iterator[Entry]:
    """The texts of GIMP's actions: the label of the menu item, and the tooltip that names the button with its icon."""
    simplified, traditional, german = (
        catalogue(Path(f"/usr/share/locale/{language}/LC_MESSAGES/gimp20.mo")) for language in ("zh_CN", "zh_TW", "de")
    )
    for key in simplified.keys() & german.keys():
        context, _, english = key.rpartition("\x04")
        if context.endswith("-action"):
            yield Entry(english, (simplified[key], traditional.get(key, simplified[key])), german[key])


def named_command_entries(office: Path) -> Iterator[Entry]:
    """Short texts whose context says that they stand on a button, in a menu, or in the Undo menu's list."""
    simplified, traditional, german = (
        catalogue(
            Path(f"/usr/share/locale/{language}/LC_MESSAGES/gimp20.mo"),
            *sorted((root / "program/resource" / language).rglob("*.mo")),
        )
        for root, language in ((_OFFICE, "zh_CN"), (office, "zh_TW"), (_OFFICE, "de"))
    )
    for key in simplified.keys() & german.keys():
        context, _, english = key.rpartition("\x04")
        if _COMMAND_CONTEXT.search(context) and re.fullmatch(r"[^:\n]{1,50}", english):
            yield Entry(english, (simplified[key], traditional.get(key, simplified[key])), german[key])


def office_dialog_entries(office: Path = _OFFICE, language: str = "zh_CN") -> Iterator[Entry]:
    """`office` is the folder that holds the Chinese translation."""
    chinese, german = (
        catalogue(*sorted((root / "program/resource" / each).rglob("*.mo")))
        for root, each in ((office, language), (_OFFICE, "de"))
    )
    for path in (_OFFICE / "share/config/soffice.cfg").rglob("*.ui"):
        for widget in ElementTree.parse(path).iter("object"):
            # A button that shows only an icon is named by its tooltip.
            label = next((each for name in _NAMING for each in widget.findall(f"property[@name='{name}']")), None)
            if widget.get("class") in BUTTONS_AND_ITEMS and label is not None:
                key = f"{label.get('context')}\x04{label.text}"
                if key in chinese and key in german:
                    yield Entry(label.text or "", (chinese[key],), german[key])
    for key in chinese.keys() & german.keys():  # Menus that are built in code.
        english = key.rpartition("\x04")[2]
        if english.count("~") == 1 and not re.search("[:\n]", english):
            yield Entry(english, (chinese[key],), german[key])


def office_command_entries(office: Path = _OFFICE, language: str = "zh-CN") -> Iterator[Entry]:
    english = command_labels("en-US", *sorted((_OFFICE / "share/registry").glob("*.xcd")))
    chinese, german = (
        command_labels(each, root / f"share/.registry/res/registry_{each}.xcd")
        for root, each in ((office, language), (_OFFICE, "de"))
    )
    for key in english.keys() & chinese.keys() & german.keys():
        yield Entry(english[key], (chinese[key],), german[key])


def command_labels(language: str, *paths: Path) -> dict[tuple[str, ...], str]:
    return {
        (component.get(_NAME, ""), node.get(_NAME, ""), prop.get(_NAME, "")): value.text
        for path in paths
        for component in ElementTree.parse(path).getroot()
        for node in component.iter("node")
        if node.get(_NAME, "").startswith(".uno:")
        for prop in node.findall("prop")
        if prop.get(_NAME) in ("Label", "ContextLabel", "PopupLabel", "TooltipLabel")
        for value in prop
        if value.get(_LANGUAGE) == language and value.text
    }


def as_shown(text: str) -> str:
    return " ".join(re.sub("[_~]", "", text).split())


def wording(text: str) -> str:
    """The same for labels that differ only by access key, case or dots."""
    return re.sub(r"\(\w\)|\W", "", as_shown(text).casefold())


def strata(unordered: set[Entry], seen: set[str]) -> dict[str, list[list[Label]]]:
    """The entries of each stratum in the seed's order, each as its labels. Each wording is new to `seen`."""
    entries = sorted(unordered)
    random.Random(SEED).shuffle(entries)
    found: dict[str, list[list[Label]]] = {"likely": [], "other": []}
    for entry in entries:
        if wording(entry.english) in seen:
            continue
        found[stratum_of(entry)].append(list(new_labels(entry, seen)))
    return found


def stratum_of(entry: Entry) -> str:
    return "likely" if GERMAN_STEMS.search(as_shown(entry.german).lower()) else "other"


def new_labels(entry: Entry, seen: set[str]) -> Iterator[Label]:
    for language, text in (("en", entry.english), *(("zh", text) for text in entry.chinese)):
        if wording(text) not in seen:
            seen.add(wording(text))
            yield Label(as_shown(text), language, stratum_of(entry))


@cache
def installed_entries() -> set[Entry]:
    return {*gtk_entries(Path("/"), _GTK_DOMAINS), *office_dialog_entries(), *office_command_entries()}


def seeded_draw(number: int, unpacked: Path) -> list[Label]:
    """Labels of the installed applications whose wording is in no other draw."""
    seen = {"", *(wording(label.text) for earlier in range(1, number) for label in draw(earlier, unpacked))}
    office = unpacked / _OFFICE.relative_to("/")
    traditional = {*office_dialog_entries(office, "zh_TW"), *office_command_entries(office, "zh-TW")}
    named = named_command_entries(office) if number == DRAW_BY_CONTEXT else ()
    entries = sorted({*installed_entries(), *gimp_action_entries(), *traditional, *named})
    random.Random(number).shuffle(entries)
    labels = [label for entry in entries for label in new_labels(entry, seen)]
    return [
        label
        for (stratum, language), count in LABELS_PER_SEEDED_DRAW.items()
        for label in [each for each in labels if (each.stratum, each.language) == (stratum, language)][:count]
    ]


def uniform_draw() -> list[Label]:
    seen = {""}
    entries = random.Random(UNIFORM_DRAW).sample(sorted(installed_entries()), UNIFORM_ENTRIES)
    return [label for entry in entries for label in new_labels(entry, seen)]


@cache
def draw(number: int, unpacked: Path) -> list[Label]:
    if number == UNIFORM_DRAW:
        return uniform_draw()
    if number > DRAW_BY_ROLE:
        return seeded_draw(number, unpacked)
    seen = {""}
    found = strata(installed_entries(), seen)
    if number <= INSTALLED_DRAWS:
        likely, others = (entries[number - 1 :: INSTALLED_DRAWS] for entries in found.values())
    else:
        found = strata(set(gtk_entries(unpacked, _FURTHER_DOMAINS)), seen)
        if number == DRAW_BY_ROLE:
            found = strata(set(command_entries(unpacked)), seen)
        likely, others = found["likely"][:LIKELY_PER_LATER_DRAW], found["other"]
    return [label for entry in likely + others[:OTHERS_PER_DRAW] for label in entry]


def report(labels: list[Label]) -> None:
    verdicts = dict(line.split("\t") for line in VERDICTS.read_text("utf-8").splitlines() if not line.startswith("#"))
    if unknown := sum(label.digest not in verdicts for label in labels):
        raise SystemExit(f"{unknown} labels have no verdict, as other versions hold other labels. Judge them: --list")
    flagged = {label for label in labels if is_sensitive_label(label.text)}
    for verdict in ("sensitive", "harmless"):
        own = [label for label in labels if verdicts[label.digest] == verdict]
        for part in ("all", "en", "zh", "likely", "other"):
            members = {label for label in own if part in ("all", label.language, label.stratum)}
            print(f"{verdict}, {part}: {len(members & flagged)} of {len(members)} flagged")
        print("  wrong:", [label.text for label in own if (label in flagged) != (verdict == "sensitive")])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("draw", type=int, choices=range(1, UNIFORM_DRAW + 1), metavar="DRAW")
    parser.add_argument("--list", action="store_true")
    parser.add_argument("--unpacked", type=Path, default=Path("/"), metavar="FOLDER")
    arguments = parser.parse_args()
    labels = draw(arguments.draw, arguments.unpacked)
    if arguments.list:
        print("\n".join(f"{label.digest}\t{label.text}" for label in labels))
    else:
        report(labels)


if __name__ == "__main__":
    main()
