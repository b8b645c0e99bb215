"""One module or package for each SAYN task."""
