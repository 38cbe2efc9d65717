"""The SQLite store: schema, migrations, typed reads and writes."""
