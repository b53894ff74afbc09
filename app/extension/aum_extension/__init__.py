"""The WebExtension's files. This makes them a package, so that wheels and bundles carry them."""
