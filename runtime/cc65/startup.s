; Starts the overlay loader before any other constructor of a cc65 program.
