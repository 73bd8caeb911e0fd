from click.testing import CliRunner

from inme.commands.main import main


def test_an_edited_notebook_is_never_replaced(tmp_path):
    def copy():
        return CliRunner().invoke(main, ["notebooks", str(tmp_path)])

    assert copy().exit_code == copy().exit_code == 0
    (tmp_path / "suggest.ipynb").write_text("my work")
    (tmp_path / "eval.ipynb").unlink()
    result = copy()
    assert result.exit_code == 1 and "suggest.ipynb exists" in result.output
    assert (tmp_path / "suggest.ipynb").read_text() == "my work"
    assert not (tmp_path / "eval.ipynb").exists()
