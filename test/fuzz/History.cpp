// The input is the contents of both files of placement's history, under good checksums.
#include "Fuzzer.h"

#include "Placement/History.h"

#include <filesystem>

using namespace tornado::runtime;

static void fuzz(std::string_view input) {
  static const HistoryStore store(".", {});
  static const std::vector<std::string> keys = [] {
    History history;
    history.device.name = "device";
    store.save(history);
    std::vector<std::string> stems;
    for (const auto &file : std::filesystem::directory_iterator("placement"))
      stems.push_back(file.path().stem());
    return stems;
  }();
  expect(keys.size() == 2, "there is a file for the device and one for the program");
  for (const std::string &key : keys)
    BinaryCache("placement", {SIZE_MAX}, ".history").store(key, input);
  store.save(store.load());
}
