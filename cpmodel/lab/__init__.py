"""Work built on solving. It returns data, and prints nothing."""
