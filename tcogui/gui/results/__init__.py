"""The answer: sentence, tables, charts and workings."""
