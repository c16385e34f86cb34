"""Tables and where they come from: files, Yahoo, Ken French and samples."""
