"""Editors' maps, and joined floors."""

import numpy as np
import pytest

import keymaze


def test_a_finding_names_its_object(root, tmp_path):
    keep = root / "examples/editors/keep.tmx"
    draft, options = keymaze.draft_legend([keep]), {"legend": tmp_path / "game.toml"}
    options["legend"].write_text(draft, "utf-8")
    with pytest.raises(keymaze.Error, match="open question"):
        keymaze.check(keep, **options)
    options["legend"].write_text(draft.replace('"?"', "true"), "utf-8")
    report = keymaze.check(keep, **options)
    door = report.findings[0].origins[0]
    assert (door.file, door.layer, door.name, door.id) == (str(keep), "Things", "pantry", "1")
    assert keymaze.check_many([keep], **options)[0] == report


def test_a_project_is_its_levels_or_their_join(root):
    abbey = root / "examples/editors/abbey.ldtk"
    legend = abbey.with_suffix(".toml")
    assert [level.level for level in keymaze.levels(abbey)] == ["Hall", "Crypt"]
    assert keymaze.solve(keymaze.join([abbey]), legend=legend).steps == 51
    with pytest.raises(keymaze.Error, match=r"has 2 levels\nhelp: keymaze\.join"):
        keymaze.solve(abbey, legend=legend)


def test_each_start_can_be_checked(root):
    keep = root / "examples/editors/keep.tmx"
    tables = [{"class": "Key", "is": "start"}, {"class": "Exit", "is": "exit"}, {"is": "floor"}]
    legend = {"match": tables}
    starts = keymaze.starts(keep, legend=legend)
    assert starts == [(1, 11), (3, 1)]
    assert [keymaze.solve(keep, legend=legend, start=it).steps for it in starts] == [14, 2]


def test_texts_rows_and_arrays_join():
    assert keymaze.solve(keymaze.join(["a.0.2", ["2A1"]])).steps == 8
    legend = {"tiles": {10: "start", 11: "exit", 12: {"portal": "stairs"}}}
    floors = np.array([[[10, 12]], [[12, 11]]])
    assert keymaze.solve(keymaze.join(floors), legend=legend).steps == 2


def test_an_error_names_the_file_at_fault(root, tmp_path):
    alone = tmp_path / "keep.tmx"
    alone.write_bytes((root / "examples/editors/keep.tmx").read_bytes())
    with pytest.raises(keymaze.Error, match="cannot read the tileset") as caught:
        keymaze.solve(alone)
    assert (caught.value.file, caught.value.line) == (str(alone), 3)
