import pytest


@pytest.fixture(scope="session")
def markup():
    """Labels that HTML, a script, TeX or a template might take for their own."""
    return [
        "</script><script>window.hacked = 1</script> <!-- <script>",
        '<img src="missing.png" onerror="window.hacked = 1"> <b>bold</b> &amp;',
        "_$$\\frac{$$ @label {data} `${1}` \"'",
    ]
