"""The parts of the exported scripts. assemble.py reads them as text."""
