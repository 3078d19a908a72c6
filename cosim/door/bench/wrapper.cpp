// Wraps the verilated test bench in the C interface of bench.h.
#include "bench.h"

#include "Vbench.h"
#include "Vbench__Syms.h"
#include "Vbench___024root.h"

#include <cerrno>
#include <cstdarg>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#if defined(SZ32_WAVE_FST)
#include <verilated_fst_c.h>
#define SZ32_WAVE
#elif defined(SZ32_WAVE_VCD)
#include <verilated_vcd_c.h>
#define SZ32_WAVE
#endif

void Vbench___024root___eval_nba(Vbench___024root *vlSelf);
void Vbench___024root___eval_settle(Vbench___024root *vlSelf);

namespace
{

struct Context : VerilatedContext {
    struct bench *bench = nullptr;
    bool quiet = false;

    std::vector<bench_point> points;
    std::vector<uint32_t *> counters; // Verilator's, one for each point
    uint64_t *hits = nullptr;
    uint64_t collected = 0; // the clock in which the counters were last emptied
};

Context &current_context()
{
    return *static_cast<Context *>(Verilated::threadContextp());
}

// Only an exception leaves an evaluation that would go on for ever.
[[noreturn]] void end_verilog(const std::string &what, const char *file, int line)
{
    const bool placed = file != nullptr && file[0] != '\0';
    throw std::runtime_error(placed ? what + " at " + file + ":" + std::to_string(line) : what);
}

// Runs Verilog, and turns whatever ends it into the bench's `ending`.
template <typename Work> bool attempt(Context &context, Work work)
{
    try {
        Verilated::threadContextp(&context);
        work();
        return true;
    } catch (const std::exception &ending) {
        (void)snprintf(context.bench->ending, BENCH_TEXT_SIZE, "%s", ending.what());
        return false;
    }
}

// Empties Verilator's counters into the hits, which other processes may share. The names of one
// wire share a counter, so none is cleared until all are read.
void collect_hits(Context &context, bool with_toggles)
{
    for (size_t i = 0; i < context.counters.size(); i++) {
        const uint32_t count = *context.counters[i];
        if (context.hits != nullptr && count != 0 && (with_toggles || !context.points[i].toggle))
            __atomic_fetch_add(&context.hits[i], count, __ATOMIC_RELAXED);
    }
    for (uint32_t *counter : context.counters)
        *counter = 0;
    context.collected = context.bench->cycle;
}

// Bits that change as the first reset takes hold show nothing but their random start. Later the
// counters are emptied long before they could wrap.
void tend_counters(Context &context)
{
#ifdef SZ32_COUNTS_POINTS
    constexpr uint64_t RESET_CLOCKS = 2;
    constexpr uint64_t SAFE_CLOCKS = 1 << 16;
    if (context.collected < RESET_CLOCKS)
        collect_hits(context, false);
    else if (context.bench->cycle > context.collected + SAFE_CLOCKS)
        collect_hits(context, true);
#endif
}

#if defined(SZ32_WAVE_FST)
struct Wave {
    VerilatedFstC writer;
};
#elif defined(SZ32_WAVE_VCD)
// Verilator would treat a full disk as a fault of the design.
struct WaveFile : VerilatedVcdFile {
    ssize_t write(const char *bytes, ssize_t size) override
    {
        const ssize_t written = sz32_has_wave_error() ? size : VerilatedVcdFile::write(bytes, size);
        if (written >= 0 || errno == EINTR)
            return written;
        sz32_note_wave_error();
        return size;
    }
};

struct Wave {
    WaveFile file;
    VerilatedVcdC writer{&file};
};
#else
struct Wave {
};
#endif

} // namespace

struct bench_instance {
    Context context;
    std::unique_ptr<Vbench> top;
    std::unique_ptr<Wave> wave;
    bench_window window;
};

namespace
{

#ifdef SZ32_WAVE
constexpr uint64_t HALF_CLOCK_PS = 5000;

void give_clock(bench_instance &instance, Vbench___024root & /*root*/)
{
    constexpr uint64_t FLUSH_CLOCKS = 1 << 15; // bounds the writer's memory
    const uint64_t clock = instance.window.next++;
    const bool shown =
        instance.wave && instance.window.first <= clock && clock <= instance.window.last;
    for (uint8_t level = 0; level <= 1; level++) {
        instance.context.timeInc(HALF_CLOCK_PS);
        instance.top->clk = level;
        instance.top->eval();
        if (shown)
            instance.wave->writer.dump(instance.context.time());
    }
    if (shown && instance.context.bench->cycle % FLUSH_CLOCKS == 0)
        instance.wave->writer.flush();
}

bool record(bench_instance *instance, const char *path, bench_window window)
{
    const auto start = [=] {
        instance->context.bench->watched = true;
        instance->window = window;
        instance->context.time(2 * HALF_CLOCK_PS * window.next);
        instance->wave = std::make_unique<Wave>();
        instance->top->trace(&instance->wave->writer, 0);
        instance->wave->writer.open(path);
    };
    return attempt(instance->context, start) && instance->wave->writer.isOpen();
}
#else
template <typename Root, typename = void> constexpr bool FOLLOWS_INPUTS = false;
template <typename Root>
constexpr bool FOLLOWS_INPUTS<Root, std::void_t<decltype(Root::__VicoTriggered)>> = true;

// Verilator's scheduler takes as long as a small core, and has nothing to decide if the rising edge
// is the design's only event and no logic follows the clock's level. Then that edge's code is
// called directly. A design with latches, clock gates or other events gets both edges.
template <typename Root> inline void give_clock(bench_instance &instance, Root &root)
{
#if VERILATOR_VERSION_INTEGER == 5006000 // the names below are internal
    if constexpr (std::is_same_v<decltype(root.__VnbaTriggered), VlTriggerVec<1>> &&
                  !FOLLOWS_INPUTS<Root>) {
#ifdef SZ32_FUSED
        sz32_fused_clock(&root);
#else
        root.__VnbaTriggered.at(0) = true;
        Vbench___024root___eval_nba(&root);
#endif
        return;
    }
#endif
    for (uint8_t level = 0; level <= 1; level++) {
        root.clk = level;
        instance.top->eval();
    }
}

bool record(bench_instance * /*instance*/, const char * /*path*/, bench_window /*window*/)
{
    return false;
}
#endif

bench_instance *create(struct bench *bench, const bench_setup *setup)
{
    constexpr int RANDOM_BITS = 2;
    auto instance = std::make_unique<bench_instance>();
    Context &context = instance->context;
    context.bench = bench;
    context.quiet = setup->quiet;
    context.hits = setup->hits;
    context.commandArgs(static_cast<int>(setup->plusarg_count),
                        const_cast<const char **>(setup->plusargs));
    context.threads(1);
    context.traceEverOn(true);
    context.randReset(setup->seed != 0 ? RANDOM_BITS : 0);
    context.randSeed(static_cast<int>(setup->seed % INT32_MAX + 1)); // 0 would ask the system
    if (!attempt(context, [&] { instance->top = std::make_unique<Vbench>(&context, ""); }))
        return nullptr;
    instance->top->bench = reinterpret_cast<uintptr_t>(bench);
    instance->top->clk = 0;
    attempt(context, [&] { instance->top->eval(); });
    return instance.release();
}

// Apart from `attempt`, whose handler would hinder the compiler here.
#ifdef SZ32_FUSED
__attribute__((flatten))
#endif
__attribute__((noinline)) void
give_clocks(bench_instance &instance)
{
    struct bench &bench = *instance.context.bench;
    Vbench___024root &root = *instance.top->rootp;
    while (bench.cycle < bench.deadline) {
        bench.cycle++;
#ifdef SZ32_COUNTS_TURNS
        sz32_turns = 0;
#endif
        give_clock(instance, root);
    }
}

void run(bench_instance *instance)
{
    if (instance->context.bench->ending[0] == '\0')
        attempt(instance->context, [=] { give_clocks(*instance); });
    tend_counters(instance->context);
}

void destroy(bench_instance *instance)
{
    attempt(instance->context, [=] { instance->top->final(); });
    collect_hits(instance->context, true);
    delete instance; // a writer completes its file as it goes
}

uint8_t *state(bench_instance *instance)
{
    return reinterpret_cast<uint8_t *>(instance->top->rootp->vlSymsp);
}

void settle(bench_instance *instance)
{
    attempt(instance->context, [=] { Vbench___024root___eval_settle(instance->top->rootp); });
}

const bench_point *points(const bench_instance *instance, size_t *count)
{
    *count = instance->context.points.size();
    return instance->context.points.data();
}

template <typename Type>
constexpr uint32_t PLAIN_SIZE =
    std::is_trivially_copyable_v<Type> && !std::is_pointer_v<Type> ? sizeof(Type) : 0;

#define SZ32_VARIABLE(name)                                                                        \
    {#name, offsetof(Vbench__Syms, name), PLAIN_SIZE<decltype(Vbench__Syms::name)>},

const bench_variable VARIABLES[] = {
#include "variables.h"
};

} // namespace

bool sz32_is_quiet(void)
{
    return current_context().quiet;
}

void sz32_add_point(uint32_t *counter, const bench_point &point)
{
    current_context().points.push_back(point);
    current_context().counters.push_back(counter);
}

int sz32_print(const char *format, ...)
{
    if (sz32_is_quiet())
        return 0;
    struct bench &bench = *current_context().bench;
    bench.watched = true;
    bench.retirement_limit = bench.retirement;
    va_list arguments;
    va_start(arguments, format);
    const int length = vfprintf(stderr, format, arguments);
    va_end(arguments);
    return length;
}

void sz32_note_wave_error(void)
{
    struct bench &bench = *current_context().bench;
    if (bench.wave_error == 0)
        bench.wave_error = errno != 0 ? errno : EIO;
    bench.deadline = 0;
}

bool sz32_has_wave_error(void)
{
    return current_context().bench->wave_error != 0;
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
    sizeof(struct bench), create,    record, run, destroy, state, settle, sizeof(Vbench__Syms),
    std::size(VARIABLES), VARIABLES, points};
