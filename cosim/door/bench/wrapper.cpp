// Wraps the verilated test bench in the C interface of bench.h.
#include "bench.h"

#include "Vbench.h"
#include "Vbench___024root.h"

#include <cstdarg>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>

#if defined(SZ32_WAVE_FST)
#include <verilated_fst_c.h>
using Wave = VerilatedFstC;
#define SZ32_WAVE
#elif defined(SZ32_WAVE_VCD)
#include <verilated_vcd_c.h>
using Wave = VerilatedVcdC;
#define SZ32_WAVE
#endif

void Vbench___024root___eval_nba(Vbench___024root *vlSelf);

namespace
{

constexpr uint64_t HALF_CLOCK_PS = 5000;

struct Context : VerilatedContext {
    bool quiet = false;
};

// Only an exception leaves an evaluation that would go on for ever.
[[noreturn]] void end_verilog(const std::string &what, const char *file, int line)
{
    const bool placed = file != nullptr && file[0] != '\0';
    throw std::runtime_error(placed ? what + " at " + file + ":" + std::to_string(line) : what);
}

template <typename Root, typename = void> struct FollowsInputs : std::false_type {
};
template <typename Root>
struct FollowsInputs<Root, std::void_t<decltype(Root::__VicoTriggered)>> : std::true_type {
};

// Gives one clock. Verilator's scheduler takes as long as a small core, and has nothing to decide
// if the rising edge is the design's only event and no logic follows the clock's level. So that
// edge's code is called directly; a design with latches, clock gates or other edges gets both.
template <typename Root> inline void give_clock(Vbench &top, Root &root)
{
    constexpr bool one_event = std::is_same_v<decltype(root.__VnbaTriggered), VlTriggerVec<1>>;
    if constexpr (one_event && !FollowsInputs<Root>::value) {
        root.__VnbaTriggered.at(0) = true;
        Vbench___024root___eval_nba(&root);
    } else {
        top.clk = 0;
        top.eval();
        top.clk = 1;
        top.eval();
    }
}

} // namespace

struct bench_instance {
    struct bench *bench = nullptr;
    Context context;
    std::unique_ptr<Vbench> top;
#ifdef SZ32_WAVE
    std::unique_ptr<Wave> wave;
#endif
};

namespace
{

// Runs Verilog, and turns whatever ends it into the bench's `ending`.
template <typename Work> bool attempt(bench_instance &instance, Work work)
{
    try {
        Verilated::threadContextp(&instance.context);
        work();
        return true;
    } catch (const std::exception &ending) {
        (void)snprintf(instance.bench->ending, BENCH_TEXT_SIZE, "%s", ending.what());
        return false;
    }
}

#ifdef SZ32_WAVE
void give_recorded_clock(bench_instance &instance)
{
    for (uint8_t level = 0; level <= 1; level++) {
        instance.context.timeInc(HALF_CLOCK_PS);
        instance.top->clk = level;
        instance.top->eval();
        if (instance.wave)
            instance.wave->dump(instance.context.time());
    }
}

bool record(bench_instance *instance, const char *path)
{
    return attempt(*instance,
                   [=] {
                       instance->wave = std::make_unique<Wave>();
                       instance->top->trace(instance->wave.get(), 0);
                       instance->wave->open(path);
                   }) &&
           instance->wave->isOpen();
}
#else
bool record(bench_instance * /*instance*/, const char * /*path*/)
{
    return false;
}
#endif

bench_instance *create(struct bench *bench, const bench_setup *setup)
{
    constexpr int RANDOM_BITS = 2;
    auto instance = std::make_unique<bench_instance>();
    instance->bench = bench;
    Context &context = instance->context;
    context.quiet = setup->quiet;
    context.threads(1);
    context.traceEverOn(true);
    context.randReset(setup->seed != 0 ? RANDOM_BITS : 0);
    context.randSeed(static_cast<int>(setup->seed % INT32_MAX + 1)); // 0 would ask the system
    if (!attempt(*instance, [&] { instance->top = std::make_unique<Vbench>(&context, ""); }))
        return nullptr;
    instance->top->bench = reinterpret_cast<uintptr_t>(bench);
    instance->top->clk = 0;
    attempt(*instance, [&] { instance->top->eval(); });
    return instance.release();
}

__attribute__((noinline)) void give_clocks(bench_instance &instance)
{
    struct bench &bench = *instance.bench;
    [[maybe_unused]] Vbench &top = *instance.top;
    [[maybe_unused]] Vbench___024root &root = *top.rootp;
    while (bench.cycle < bench.deadline) {
        bench.cycle++;
#ifdef SZ32_WAVE
        give_recorded_clock(instance);
#else
        give_clock(top, root);
#endif
    }
}

void run(bench_instance *instance)
{
    if (instance->bench->ending[0] == '\0')
        attempt(*instance, [=] { give_clocks(*instance); });
}

bool destroy(bench_instance *instance)
{
    const std::unique_ptr<bench_instance> owner(instance);
    attempt(*instance, [=] { instance->top->final(); });
#ifdef SZ32_WAVE
    if (instance->wave)
        return attempt(*instance, [=] { instance->wave->close(); });
#endif
    return true;
}

} // namespace

int sz32_print(const char *format, ...)
{
    const auto *context = static_cast<const Context *>(Verilated::threadContextp());
    if (context->quiet)
        return 0;
    va_list arguments;
    va_start(arguments, format);
    const int length = vfprintf(stderr, format, arguments);
    va_end(arguments);
    return length;
}

void vl_finish(const char *filename, int linenum, const char * /*hier*/)
{
    end_verilog("$finish", filename, linenum);
}

void vl_stop(const char *filename, int linenum, const char * /*hier*/)
{
    end_verilog("$stop, $error or $fatal", filename, linenum);
}

void vl_fatal(const char *filename, int linenum, const char * /*hier*/, const char *msg)
{
    const std::string message = msg;
    if (message.find("did not converge") != std::string::npos)
        end_verilog("a combinational loop that never settles", nullptr, 0);
    end_verilog(message, filename, linenum);
}

extern "C" __attribute__((visibility("default"))) const bench_door sz32_bench_door = {
    sizeof(struct bench), create, record, run, destroy};
