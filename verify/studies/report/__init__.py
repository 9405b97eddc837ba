"""One self-contained HTML page. Only `report` imports this package, matplotlib and jinja2."""
