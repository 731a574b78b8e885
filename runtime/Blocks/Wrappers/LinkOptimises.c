/* The driver asks for this symbol in a link that may optimise across files. */
const char tornado_link_optimises = 1;
