"""docs/operating.md against what the server really has."""

import re

import typer
from prometheus_client import Counter
from prometheus_client.metrics import MetricWrapperBase

from dicehall import metrics
from dicehall.cli import build
from dicehall.settings import Settings
from tests.support.services import ROOT

GUIDE = (ROOT / "docs/operating.md").read_text()
ROWS = {
    name.lower(): [cell.strip(" `") for cell in cells.split("|")]
    for name, cells in re.findall(r"^\| `DICEHALL_(\w+)` \|(.*)\|$", GUIDE, re.M)
}


def test_it_gives_every_setting_with_its_default():
    assert ROWS.keys() == Settings.model_fields.keys()
    for name, field in Settings.model_fields.items():
        default = "" if field.default is None else str(field.default)
        written = default.lower() if isinstance(field.default, bool) else default
        assert ROWS[name][-2] == written, name


def test_it_gives_every_flag_beside_its_variable():
    serve = typer.main.get_command(build()).commands["serve"]
    flags = {option.name: option.opts[0] for option in serve.params}
    assert {name: row[0] for name, row in ROWS.items() if row[0].startswith("--")} == flags


def test_it_gives_every_metric():
    published = {
        each.describe()[0].name + "_total" * isinstance(each, Counter)
        for each in vars(metrics).values()
        if isinstance(each, MetricWrapperBase)
    }
    assert set(re.findall(r"^\| `(dicehall_\w+)` \|", GUIDE, re.M)) == published
