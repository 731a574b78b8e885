// The times of each generation.
#ifndef TORNADO_TOOLS_TUNE_PLOT_H
#define TORNADO_TOOLS_TUNE_PLOT_H

#include "Search.h"

namespace tornado::tune {

/// An SVG image that needs no other file.
std::string formatPlot(const History &history, const Measurement &defaults,
                       const std::string &title);

} // namespace tornado::tune

#endif
