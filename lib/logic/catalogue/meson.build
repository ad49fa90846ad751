catalogue_tables = files()
