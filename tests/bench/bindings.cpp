// The C++ figures of bindings.py, which says what is measured.
#include <gmc/gmc.hpp>

#include <algorithm>
#include <ctime>
#include <iostream>

constexpr uint64_t SIZE = 1000000;
constexpr int RUNS = 21, CHECKS = 10000;

template <class Work> static double least_seconds(Work work) {
    double least = 1e9;
    for (int run = 0; run < RUNS; run++) {
        std::clock_t start = std::clock();
        [[maybe_unused]] auto kept = work();
        least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return least;
}

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    gmc::Indices pairs(2 * SIZE);
    for (uint64_t i = 0; i < pairs.size(); i++)
        pairs[i] = static_cast<uint32_t>(i * i % 1000003 % SIZE);
    gmc::Context ctx;
    gmc::Logic km = gmc::Logic::load(ctx, "km");
    gmc::Model small = gmc::Model::load(ctx, argv[1]);

    auto load = [&] {
        return gmc::ModelBuilder(ctx).numbered_states(SIZE).relation("r", pairs).finish();
    };
    std::cout << least_seconds(load) << ' ';
    gmc::Set states = load().states();
    std::cout << least_seconds([&] { return states.indices(); }) << ' ';
    auto check = [&] {
        for (int i = 0; i < CHECKS; i++)
            if (!small.check(km.parse("<r>[s]~p")))
                throw std::logic_error("wrong verdict");
        return true;
    };
    std::cout << least_seconds(check) / CHECKS << '\n';
}
