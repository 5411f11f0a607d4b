import pytest

import examples


@pytest.mark.parametrize("page", examples.PAGES, ids=lambda page: page.name)
def test_page(page):
    blocks = examples.run(page)
    assert blocks > 0 or page.name != "python.md"
