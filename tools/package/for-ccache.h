/* The wrapper names this file in the text that it preprocesses for ccache. A file that mentions
 * __TIME__ turns off ccache's direct mode, which would serve an object without asking the wrapper,
 * and so would miss a change of TORNADO_FLAGS or of the host compiler. */
