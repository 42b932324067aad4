#include "game/game_workloads.hpp"
#include "harness/command_line.hpp"

int main(int argc, char** argv) {
    return choque::bench::run_command_line(argc, argv, choque::bench::make_game_groups());
}
