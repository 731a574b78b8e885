// The input is the wrapper's arguments, as in a response file. No file that they name is opened.
#include "Fuzzer.h"

#include "tornado/Driver/ClangFlags.h"
#include "tornado/Driver/Messages.h"
#include "tornado/Driver/WrapperOptions.h"

using namespace tornado::driver;

static void fuzz(std::string_view input) {
  Words words = splitQuoted(input);
  expect(splitQuoted(joinQuoted(words)) == words, "quoting keeps the words");
  try {
    takeWrapperOptions(words);
    Invocation invocation(words, /*cxxDriver=*/input.size() % 2 != 0);
    for (const Input *source : invocation.inputs())
      invocation.outputOf(*source);
    invocation.linkedFile();
    invocation.wantsColor();
    invocation.optionsWithout(NotForPreprocessing);
    hostOnlyReason(invocation, {});
    plainObjectReason(invocation, {});
  } catch (const Error &error) {
    expect(*error.what() != 0, "an error has a message");
  }
}
