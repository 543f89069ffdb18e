#include "emulator/ticker.h"

static void control(void *context, Machine *machine, G_GNUC_UNUSED uint16_t address, uint8_t value)
{
    Ticker *ticker = context;
    ticker->running = value != 0;
    ticker->due = machine->cpu.registers.cycles + ticker->period;
    machine->cpu.deadline = MIN(machine->cpu.deadline, ticker->due);
}

static uint8_t acknowledge(G_GNUC_UNUSED void *context, Machine *machine,
                           G_GNUC_UNUSED uint16_t address, G_GNUC_UNUSED uint8_t value)
{
    bool waiting = machine->cpu.irq;
    machine->cpu.irq = false;
    return waiting ? 0x80 : 0;
}

void ticker_attach(Ticker *ticker, Machine *machine, uint64_t period)
{
    *ticker = (Ticker){.period = period};
    unsigned observer = machine_observe(
        machine, (Observer){.read = acknowledge, .write = control, .context = ticker});
    machine_watch(machine, observer, ACCESS_WRITE, TICKER_CONTROL, TICKER_CONTROL);
    machine_watch(machine, observer, ACCESS_READ, TICKER_ACKNOWLEDGE, TICKER_ACKNOWLEDGE);
}

uint64_t ticker_update(Ticker *ticker, Machine *machine)
{
    if (!ticker->running)
        return UINT64_MAX;
    for (; ticker->due <= machine->cpu.registers.cycles; ticker->due += ticker->period) {
        ticker->raised++;
        ticker->lost += machine->cpu.irq;
        machine->cpu.irq = true;
    }
    return ticker->due;
}
