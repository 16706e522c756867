"""What every part needs: errors, progress and safe files."""
