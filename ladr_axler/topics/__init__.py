"""The topics, a package for each chapter. A class that has a `name` is in the catalogue."""
