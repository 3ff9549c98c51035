"""Remake report.png: `python docs/images/screenshot.py`. Needs Playwright, and chromium on PATH."""

import shutil
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright

import ontoseg
from ontoseg.reports import html

HERE = Path(__file__).parent
TEXT = HERE.parent.parent / "corpora" / "railway-fr.txt"
FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]

document = replace(ontoseg.read_document(TEXT), source=TEXT.name)
with sync_playwright() as driver:
    browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
    page = browser.new_page(viewport={"width": 1280, "height": 1060}, offline=True)
    page.set_content(html.page(ontoseg.segment(document, ontology="railway")))
    page.locator("mark", has_text="SGS").first.click()
    page.screenshot(path=HERE / "report.png")
