"""From YAML files and command-line targets to validated problems."""
