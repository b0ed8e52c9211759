from tests.web.conftest import browser as browser
