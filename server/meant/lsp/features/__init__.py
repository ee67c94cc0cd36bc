"""One file for each request, and for each thing that the server does unasked."""
