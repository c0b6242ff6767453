"""Results in sentences, the same for the command line, the app and the reports."""
