"""Did anything change? The commands `run`, `try --set`, `update` and `list`."""
