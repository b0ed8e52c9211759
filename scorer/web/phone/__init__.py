"""The page as an app, in which a browser's Worker runs this Python. `scripts/build-app` packs it with `site/`."""
