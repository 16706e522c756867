"""Word and PDF documents, each as one table in which a paragraph is a row of one cell."""
