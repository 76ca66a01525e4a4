"""A party's writers. Each locks the party, and then whichever characters it changes."""
