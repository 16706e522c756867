from tcogui.text.passages import PassageIndex
from tcogui.text.search import InputIndex
from tests.support import case


def test_inputs_with_the_whole_word_come_first():
    names = {"a": "Releases", "b": "Leased line", "c": "Office lease"}
    rows = {f"costs.{key}": {"name": name} for key, name in names.items()}
    found = InputIndex(case("rental", rows)).find("lease", 500)
    owners = [key.split(".")[1] for key, _ in found if key.startswith("costs.")]
    assert list(dict.fromkeys(owners)) == ["c", "b", "a"]
    assert found[0][0].startswith("costs.c.")


def test_sections_with_the_whole_word_come_first_and_headings_before_text():
    pages = {
        "one": "# Releases\nRelease after release.\n## Rent\nIt is leased.\n## Loans\nOr a lease.",
        "two": "# Books\n[More](lease.md)\n```\n# no heading\n```\n## `Leases`\nUnder IFRS 16.",
    }
    index = PassageIndex(pages)
    assert [each.heading for each in index.find("Lease", 9)] == [
        "Leases",
        "Loans",
        "Rent",
        "Releases",
    ]
    assert [each[:3] for each in index.find("heading", 9)] == [("two", "Books", "Books")]
    assert index.find("lease loan", 9)[0].heading == "Loans"
    assert index.find(" ? ", 9) == index.find("lease zebra", 9) == []


def test_lease_finds_the_way_to_make_one_and_never_releases():
    assert InputIndex(case("migration")).find("lease", 9) == []
    assert InputIndex(case("migration")).find("release", 9)
    assert InputIndex(case("idle")).find("lease", 9)[0][0].endswith(".lease.kind")
    assert InputIndex(case("buy")).find("lease", 9)[0][0].endswith(".financing.kind")
