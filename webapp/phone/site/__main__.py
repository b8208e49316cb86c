"""Write the static site, which runs cribsnap wholly in a phone's browser."""

import argparse
import shutil
import sys
from pathlib import Path

from vision.native.models import shipped_folder
from vision.networks import NETWORK_FILES, SETTINGS_FILE
from webapp.page.loop import respond
from webapp.page.rendering import create_environment, opening_screen, template_files
from webapp.page.request import Request
from webapp.page.routes import TAB_NAMES, tab_at
from webapp.phone.site.ingredients import STORE, BuildError, fetch
from webapp.phone.site.installing import write_manifest, write_service_worker
from webapp.phone.site.licences import licences_text
from webapp.phone.site.runtime import write_runtime
from webapp.project import PACKAGE, SAMPLE
from webapp.source import source_zip

SOURCE = "cribsnap-source.zip"


def _write_pages(site: Path) -> None:
    """Write each tab's first screen. Static hosts differ on whether /game is game.html or game/."""
    templates = create_environment(template_files(PACKAGE / "phone" / "templates"))
    for route in TAB_NAMES:
        tab = tab_at(route)
        if tab.is_kept_by_browser:
            screen = opening_screen(templates, tab.name)
        else:
            screen = respond(tab, Request(), templates).html
        root_by_file = {f"{route}.html": "./", f"{route}/index.html": "../"}
        for file, root in (root_by_file if route else {"index.html": "./"}).items():
            page = templates.get_template("site.html").render(
                tab=tab.name, screen=screen, root=root
            )
            (site / file).parent.mkdir(exist_ok=True)
            (site / file).write_text(page, encoding="utf-8")


def build(site: Path, store: Path) -> None:
    """Write the site into a folder, keeping what is downloaded for it in `store`."""
    if site.exists() and any(site.iterdir()) and not (site / "page" / "site.css").exists():
        raise BuildError(f"{site} holds something other than the site. Name another folder.")
    packages = fetch(store)
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(PACKAGE / "page" / "static", site / "page")
    shutil.copytree(PACKAGE / "phone" / "static", site / "page", dirs_exist_ok=True)  # its host.js
    write_runtime(site / "runtime", packages, store)
    (site / "models").mkdir()
    for name in (*NETWORK_FILES, SETTINGS_FILE):
        shutil.copy(shipped_folder() / name, site / "models")
    shutil.copy(SAMPLE, site)
    (site / "licences.txt").write_text(licences_text(packages), encoding="utf-8")
    _write_pages(site)
    write_manifest(site)
    write_service_worker(site)
    (site / SOURCE).write_bytes(source_zip())  # last, so that no phone stores it


def main() -> None:
    parser = argparse.ArgumentParser("python -m webapp.phone.site", description=__doc__)
    parser.add_argument("site", type=Path, help="a folder, which is replaced")
    parser.add_argument("--store", type=Path, default=STORE, help="of downloads")
    args = parser.parse_args()
    try:
        build(args.site.resolve(), args.store.resolve())
    except (BuildError, OSError) as error:
        sys.exit(str(error))
    print(args.site)


if __name__ == "__main__":
    main()
