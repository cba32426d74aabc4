import re

from support import ROOT, mazegrade

README = (ROOT / "README.md").read_text("utf-8")


def test_the_failure_on_the_first_screen_is_real():
    command, printed = re.search(r"\$ mazegrade (.*?)\n(.*?)```", README, re.DOTALL).groups()
    assert "Likely cause" in printed
    assert printed in mazegrade(*command.split(), expect=1).stdout


def test_links_lead_somewhere_and_every_page_is_listed():
    pages = list(ROOT.glob("docs/*.md"))
    assert all(f"docs/{page.name}" in README for page in pages)
    for page in [ROOT / "README.md", *pages]:
        for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
