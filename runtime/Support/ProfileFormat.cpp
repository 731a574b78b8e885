#include "Support/ProfileFormat.h"

#include "Support/Text.h"

#include <array>
#include <charconv>

namespace tornado::runtime {
namespace {

std::string decimal(double value, int places) {
  std::array<char, 64> digits{};
  auto result =
      std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, places);
  return result.ec == std::errc() ? std::string(digits.begin(), result.ptr) : "0";
}

/// The length of the well-formed multi-byte UTF-8 sequence that starts the text, or 0.
std::size_t sequenceLength(std::string_view text) {
  auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  std::size_t length = byte(0) >= 0xF0 ? 4 : byte(0) >= 0xE0 ? 3 : 2;
  if (byte(0) < 0xC2 || byte(0) > 0xF4 || text.size() < length)
    return 0;
  char32_t code = byte(0) & (0x7F >> length);
  for (std::size_t i = 1; i < length; i++) {
    if ((byte(i) & 0xC0) != 0x80)
      return 0;
    code = code << 6 | (byte(i) & 0x3F);
  }
  bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return overlong || surrogate || code > 0x10FFFF ? 0 : length;
}

std::string jsonString(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string json = "\"";
  while (!text.empty()) {
    auto byte = static_cast<unsigned char>(text.front());
    std::size_t length = sequenceLength(text);
    if (length != 0)
      json += text.substr(0, length);
    else if (byte == '"' || byte == '\\')
      json += {'\\', text.front()};
    else if (byte < 0x20 || byte >= 0x80)
      json += {'\\', 'u', '0', '0', hex[byte >> 4], hex[byte & 15]};
    else
      json += text.front();
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return json + '"';
}

std::string jsonFields(const RunTotals &totals) {
  return "\"device_runs\": " + std::to_string(totals.deviceRuns) +
         ", \"host_runs\": " + std::to_string(totals.hostRuns) +
         ", \"bytes_to_device\": " + std::to_string(totals.bytesToDevice) +
         ", \"bytes_to_host\": " + std::to_string(totals.bytesToHost) +
         ", \"kernel_builds\": " + std::to_string(totals.kernelBuilds) +
         ", \"kernel_seconds\": " + decimal(totals.kernelSeconds, 9) +
         ", \"copy_seconds\": " + decimal(totals.copySeconds, 9) +
         ", \"build_seconds\": " + decimal(totals.buildSeconds, 9);
}

std::string jsonObject(const LoopSummary &loop) {
  return "{\"name\": " + jsonString(loop.name) +
         ", \"instantiation\": " + jsonString(loop.instantiation) +
         ", \"file\": " + jsonString(loop.file) + ", \"line\": " + std::to_string(loop.line) +
         ", \"device\": " + jsonString(loop.device) + ", \"reason\": " + jsonString(loop.reason) +
         ", " + jsonFields(loop.totals) + "}";
}

RunTotals sum(std::span<const LoopSummary> loops) {
  RunTotals totals;
  for (const LoopSummary &loop : loops)
    totals += loop.totals;
  return totals;
}

std::string milliseconds(double seconds) { return decimal(seconds * 1e3, 2); }

std::vector<std::string> tableRow(const std::string &name, const std::string &place,
                                  const RunTotals &totals, const std::string &device) {
  auto megabytes = [](std::uint64_t bytes) { return decimal(static_cast<double>(bytes) / 1e6, 2); };
  return {name,
          place,
          std::to_string(totals.deviceRuns),
          std::to_string(totals.hostRuns),
          milliseconds(totals.kernelSeconds),
          milliseconds(totals.copySeconds),
          milliseconds(totals.buildSeconds),
          megabytes(totals.bytesToDevice),
          megabytes(totals.bytesToHost),
          device};
}

} // namespace

std::string formatProfileJson(std::span<const LoopSummary> loops, double startupSeconds) {
  std::string json = "{\"version\": 1,\n \"totals\": {" + jsonFields(sum(loops)) +
                     ", \"startup_seconds\": " + decimal(startupSeconds, 9) + "},\n \"loops\": [";
  for (const LoopSummary &loop : loops)
    json.append(&loop == loops.data() ? "\n  " : ",\n  ").append(jsonObject(loop));
  return json + "]}\n";
}

std::string formatProfileTable(std::span<const LoopSummary> loops, double startupSeconds) {
  std::vector<std::vector<std::string>> rows;
  rows.push_back({"loop", "place", "device runs", "host runs", "kernel ms", "copy ms", "build ms",
                  "MB to device", "MB to host", "device"});
  std::string notes;
  for (const LoopSummary &loop : loops) {
    std::string name = loop.name;
    if (!loop.instantiation.empty())
      name.append(" [").append(loop.instantiation).append("]");
    rows.push_back(
        tableRow(name, loop.file + ':' + std::to_string(loop.line), loop.totals, loop.device));
    if (!loop.reason.empty())
      notes.append(name).append(" ran on the host: ").append(loop.reason).append("\n");
  }
  rows.push_back(tableRow("total", "", sum(loops), ""));
  return formatColumns(rows) + notes + "Starting OpenCL took " + milliseconds(startupSeconds) +
         " ms.\n";
}

} // namespace tornado::runtime
