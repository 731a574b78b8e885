#include "Placement/Ledger.h"

#include <catch2/catch.hpp>

using namespace tornado::runtime;

namespace {

constexpr std::size_t arrayBytes = 100 << 20;
constexpr double oneWay = 0.01;

/// Loops that update one array in place, and a host that may want it in between.
class Chain {
public:
  Chain() { ledger.secondsPerByte = oneWay / arrayBytes; }

  void loop(double onHost, double onDevice) {
    std::span uses(&use, 1);
    ledger.open(uses, 0);
    Quote quote = ledger.quote({uses}, true);
    double gain = onHost - onDevice;
    if (gain - quote.due + quote.onHost <= 0) {
      ledger.promise(uses, gain);
      hostWrites();
      seconds += onHost;
      return;
    }
    if (!use.valid)
      copy();
    use.valid = use.dirty = arrayBytes;
    ledger.credit(uses, gain);
    seconds += onDevice;
  }

  void hostWrites() {
    if (use.dirty)
      copy();
    use.valid = use.dirty = 0;
  }

  double seconds = 0;
  unsigned copies = 0;

private:
  void copy() {
    ledger.charge(use.extent, arrayBytes);
    seconds += oneWay;
    ++copies;
  }

  Ledger ledger;
  DataUse use{{arrayBytes, 2 * arrayBytes}, arrayBytes, arrayBytes};
};

struct TwoArrays {
  TwoArrays() {
    ledger.secondsPerByte = oneWay / arrayBytes;
    ledger.open(uses, 0);
  }

  Ledger ledger;
  std::array<DataUse, 2> uses{DataUse{{0, arrayBytes}, arrayBytes, arrayBytes},
                              DataUse{{2 * arrayBytes, 3 * arrayBytes}, arrayBytes, arrayBytes}};
  std::span<DataUse> rich = std::span(uses).first(1), poor = std::span(uses).last(1);
};

} // namespace

TEST_CASE("An array that must be on the device draws its other loops there", "[placement]") {
  Ledger ledger;
  ledger.secondsPerByte = oneWay / arrayBytes;
  std::array<DataUse, 1> uses{
      {{{arrayBytes, 2 * arrayBytes}, arrayBytes, 0, arrayBytes, arrayBytes}}};
  ledger.open(uses, 0);
  CHECK(ledger.quote({uses}, true).onHost == 0);
  ledger.trust(uses);
  CHECK(ledger.quote({uses}, true).onHost >= oneWay);
}

TEST_CASE("A chain of any length takes about the time of its better place", "[placement]") {
  constexpr double onHost = 0.004, onDevice = 0.0001;
  constexpr unsigned steps = 1000;
  unsigned length = GENERATE(1, 2, 3, 4, 5, 6, 7, 10, 50);
  Chain chain;
  for (unsigned step = 0; step < steps; ++step, chain.hostWrites())
    for (unsigned loop = 0; loop < length; ++loop)
      chain.loop(onHost, onDevice);
  CAPTURE(length);
  CHECK(chain.seconds < 1.05 * steps * std::min(length * onHost, length * onDevice + 2 * oneWay));
}

TEST_CASE("Tiny loops follow their array to the device, and later bring it back", "[placement]") {
  Chain chain;
  for (unsigned step = 0; step < 1000; ++step) {
    chain.loop(0.004, 0.0001);
    for (unsigned loop = 0; loop < 20; ++loop)
      chain.loop(1e-7, 6e-6);
  }
  CHECK(chain.copies == 1);

  chain.seconds = 0;
  for (unsigned loop = 0; loop < 1'000'000; ++loop)
    chain.loop(1e-7, 6e-6);
  CHECK(chain.copies == 2);
  CHECK(chain.seconds < 0.3);

  for (unsigned step = 0; step < 10; ++step)
    chain.loop(0.004, 0.0001);
  CHECK(chain.copies == 3);
}

TEST_CASE_METHOD(TwoArrays, "An array that slows the host's loops down loses its trust",
                 "[placement]") {
  ledger.promise(rich, 4 * oneWay);
  REQUIRE(ledger.quote({rich}, true).due == 0);
  CHECK(ledger.chargeTime(rich[0].extent, oneWay));
  CHECK_FALSE(ledger.chargeTime(rich[0].extent, 20 * oneWay));
  CHECK(ledger.quote({rich}, true).due > 0);
  CHECK(ledger.setbacksOf(rich) == 1);
}

TEST_CASE_METHOD(TwoArrays, "An array that earns much does not carry one that loses",
                 "[placement]") {
  ledger.promise(rich, 100);
  ledger.promise(poor, oneWay);
  CHECK(ledger.quote({rich}, true).due == 0);
  CHECK(ledger.quote({rich}, false).due >= 2 * oneWay);
  CHECK(ledger.quote({poor}, true).due >= 2 * oneWay);
}

TEST_CASE_METHOD(TwoArrays, "What one array earns pays for those that loops use with it",
                 "[placement]") {
  ledger.promise(rich, 3 * oneWay);
  CHECK(ledger.sponsor(uses));
  CHECK(ledger.quote({poor}, true).due > 0);

  ledger.promise(rich, 100);
  CHECK_FALSE(ledger.sponsor(poor));
  CHECK(ledger.sponsor(uses));
  CHECK(ledger.quote({poor}, true).due == 0);
  CHECK(ledger.takeUnearned(uses) == Approx(2 * oneWay).epsilon(0.01));
  CHECK(ledger.takeUnearned(uses) == 0);
}

TEST_CASE_METHOD(TwoArrays, "An array that has lost its trust costs a sponsor far more",
                 "[placement]") {
  ledger.promise(rich, 30 * oneWay);
  ledger.sponsor(uses);
  REQUIRE(ledger.quote({poor}, true).due == 0);
  ledger.charge(poor[0].extent, 10 * arrayBytes);
  ledger.sponsor(uses);
  CHECK(ledger.quote({poor}, true).due > 0);

  ledger.credit(rich, 100 * oneWay);
  ledger.sponsor(uses);
  CHECK(ledger.quote({poor}, true).due == 0);
}

TEST_CASE_METHOD(TwoArrays, "The large loops of a time loop carry its small ones", "[placement]") {
  constexpr double smallLoss = 1e-5;
  ledger.promise(uses, 100);
  CHECK_FALSE(ledger.carries(smallLoss));
  for (unsigned step = 0; step < 100; ++step) {
    ledger.credit(rich, 0.02);
    for (unsigned loop = 0; loop < 600; ++loop)
      ledger.credit(poor, -smallLoss);
  }
  CHECK(ledger.carries(smallLoss));
  CHECK(ledger.quote({poor}, true).due == 0);
  CHECK_FALSE(ledger.carries(1e-3));
}

TEST_CASE_METHOD(TwoArrays, "An endowment moves the arrays that nothing has paid for yet",
                 "[placement]") {
  ledger.promise(rich, 3 * oneWay);
  SECTION("at once") {
    ledger.endow(100);
    ledger.sponsor(uses);
    CHECK(ledger.quote({poor}, true).due == 0);
  }
  SECTION("but a second one adds nothing") {
    ledger.endow(oneWay);
    ledger.endow(100);
    ledger.sponsor(uses);
    CHECK(ledger.quote({poor}, true).due > 0);
  }
}

TEST_CASE("What a corner of an array has earned does not move all of it", "[placement]") {
  Ledger ledger;
  ledger.secondsPerByte = oneWay / arrayBytes;
  constexpr std::size_t cornerBytes = arrayBytes / 1000;
  DataUse corner{{0, cornerBytes}, cornerBytes, cornerBytes};
  DataUse whole{{0, arrayBytes}, arrayBytes, arrayBytes};
  ledger.open({&corner, 1}, 0);
  ledger.promise({&corner, 1}, oneWay / 10);
  REQUIRE(ledger.quote({{&corner, 1}}, true).due == 0);

  SECTION("while it is on the host") {
    ledger.open({&whole, 1}, 0);
    CHECK(ledger.quote({{&whole, 1}}, true).due > 2 * oneWay);
    ledger.promise({&whole, 1}, 3 * oneWay);
    CHECK(ledger.quote({{&whole, 1}}, true).due == 0);
  }
  SECTION("but a stay that has begun goes on") {
    whole.valid = cornerBytes;
    ledger.open({&whole, 1}, 0);
    CHECK(ledger.quote({{&whole, 1}}, true).due == 0);
  }
}
