#include "Plot.h"

#include "Progress.h"
#include "Report/Markup.h"
#include "Support/Text.h"

#include <cmath>

namespace tornado::tune {
namespace {

constexpr const char *plotHead =
    R"(<svg xmlns="http://www.w3.org/2000/svg" width="760" height="420" viewBox="0 0 760 420" role="img">
<style>
text { font: 12px sans-serif; fill: #24292f }
.title { font-size: 15px; font-weight: bold }
.middle { text-anchor: middle } .end { text-anchor: end }
path { fill: none } .grid { stroke: #d0d7de }
.best { stroke: #0969da; stroke-width: 2 }
.defaults { stroke: #bc4c00; stroke-width: 1.5; stroke-dasharray: 6 4 }
circle { fill: #57606a; fill-opacity: 0.45 }
</style>
<rect width="100%" height="100%" fill="white"/>
<circle cx="86" cy="42" r="3"/><text x="96" y="46">A genome</text>
<path class="best" d="M180 42h22"/><text x="208" y="46">The best so far</text>
<path class="defaults" d="M320 42h22"/><text x="348" y="46">The defaults</text>
<text class="end" x="72" y="76">Rejected</text>
<text class="middle" x="410" y="410">Generation</text>
)";

constexpr double plotLeft = 80, plotRight = 740, plotTop = 92, plotBottom = 370;

class Plotter {
public:
  Plotter(const History &history, const Measurement &defaults)
      : history(history), defaults(defaults) {
    std::vector<double> logs;
    auto include = [&](const Measurement &member) {
      if (member.isAccepted())
        logs.push_back(std::log(member.seconds));
    };
    include(defaults);
    for (const auto &members : history)
      std::ranges::for_each(members, include);
    if (logs.empty())
      return;
    const auto [low, high] = std::ranges::minmax(logs);
    const double margin = 0.02 + 0.04 * (high - low);
    lowest = low - margin;
    highest = high + margin;
  }

  std::string draw(const std::string &title) {
    svg = plotHead + report::element("title", title) + '\n';
    text(12, 22, "title", title);
    drawAxes();
    if (defaults.isAccepted())
      rule("defaults", yOf(defaults.seconds));
    drawGenerations();
    return svg + "</svg>\n";
  }

private:
  double columnWidth() const { return (plotRight - plotLeft) / double(history.size()); }
  double xOf(std::size_t generation) const {
    return plotLeft + (double(generation) + 0.5) * columnWidth();
  }
  double yOf(double seconds) const {
    return std::lerp(plotBottom, plotTop, (std::log(seconds) - lowest) / (highest - lowest));
  }

  static std::string at(double coordinate) { return runtime::decimal(coordinate, 1); }

  void text(double x, double y, const std::string &style, const std::string &words) {
    const std::string attributes =
        " class=\"" + style + "\" x=\"" + at(x) + "\" y=\"" + at(y) + '"';
    svg += report::element("text", words, attributes.c_str()) + '\n';
  }

  void path(const std::string &style, const std::string &steps) {
    svg += "<path class=\"" + style + "\" d=\"" + steps + "\"/>\n";
  }

  void rule(const std::string &style, double y) {
    path(style, 'M' + at(plotLeft) + ' ' + at(y) + 'H' + at(plotRight));
  }

  /// Time is on a logarithmic scale.
  void drawAxes() {
    constexpr unsigned timeSteps = 5, mostLabels = 20;
    for (unsigned step = 0; step <= timeSteps; step++) {
      const double seconds = std::exp(std::lerp(lowest, highest, double(step) / timeSteps));
      rule("grid", yOf(seconds));
      text(plotLeft - 8, yOf(seconds) + 4, "end", formatSeconds(seconds));
    }
    const std::size_t stride = (history.size() + mostLabels - 1) / mostLabels;
    for (std::size_t generation = 0; generation < history.size(); generation += stride)
      text(xOf(generation), plotBottom + 20, "middle", std::to_string(generation + 1));
  }

  void drawGenerations() {
    constexpr double narrowestLabel = 12;
    std::string line;
    double best = INFINITY;
    for (std::size_t generation = 0; generation < history.size(); generation++) {
      const double x = xOf(generation);
      unsigned rejected = 0;
      for (const Measurement &member : history[generation]) {
        if (!member.isAccepted()) {
          rejected++;
          continue;
        }
        svg += "<circle cx=\"" + at(x) + "\" cy=\"" + at(yOf(member.seconds)) + "\" r=\"3\"/>\n";
        best = std::min(best, member.seconds);
      }
      if (rejected)
        text(x, 76, "middle", columnWidth() < narrowestLabel ? "·" : std::to_string(rejected));
      if (std::isfinite(best))
        line += (line.empty() ? 'M' : 'L') + at(x - columnWidth() / 2) + ' ' + at(yOf(best)) + 'h' +
                at(columnWidth());
    }
    path("best", line);
  }

  const History &history;
  const Measurement &defaults;
  /// The logarithms of the times at the ends of the axis.
  double lowest = 0, highest = 1;
  std::string svg;
};

} // namespace

std::string formatPlot(const History &history, const Measurement &defaults,
                       const std::string &title) {
  return Plotter(history, defaults).draw(title);
}

} // namespace tornado::tune
