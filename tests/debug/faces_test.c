// The model's ticks, and the console and GDB on one loop.
#include "debug/bench.h"
#include "front/gdb/stub.h"
#include "os/peer.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static void no_tick_runs_more_than_a_frame(void **state)
{
    (void)state;
    Debugger *debugger = bench_debugger();
    const Goal goals[] = {goal_frames(90), goal_reverse_continue(), goal_travel_to_frame(70)};
    const int64_t frames[] = {90, 0, 70};
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        int ticks = 0;
        for (debugger_start(debugger, goals[i]); debugger_is_running(debugger); ticks++)
            debugger_tick(debugger);
        assert_in_range(ticks, i < 2 ? 90 : 1, 120);
        assert_int_equal(value_of("frame"), frames[i]);
    }
}

static void count_write(void *context, uint32_t address, uint32_t size)
{
    (void)address, (void)size;
    ++*(int *)context;
}

static void an_edit_is_not_told_to_an_observer_that_has_left(void **state)
{
    (void)state;
    ObserverGroup *guests = &bench_debugger()->guests;
    int writes = 0;
    observer_group_add(guests, (Observer){.host_write = count_write, .context = &writes});
    type("step");
    type("write 70000 12");
    assert_int_equal(writes, 1);
    observer_group_remove(guests, &writes);
    type("write 70000 34");
    assert_int_equal(writes, 1);
    assert_int_equal(value_of("[70000].b"), 0x34);
}

static void an_interrupt_ends_a_search_where_it_has_come(void **state)
{
    (void)state;
    Debugger *debugger = bench_debugger();
    type("frame 200");
    uint64_t present = state_hash();
    type("watch Counter if [Counter].w == 3");
    debugger_start(debugger, goal_reverse_continue());
    for (int tick = 0; tick < 100; tick++)
        debugger_tick(debugger);
    assert_false(debugger_edit(debugger, (Edit){.kind = EDIT_INPUT}, &(Error){""}));
    debugger_interrupt(debugger);
    debugger_tick(debugger);
    assert_int_equal(debugger->stop.kind, STOP_INTERRUPTED);
    assert_in_range(value_of("frame"), 100, 199);
    assert_contains(type("reverse-continue"), "wrote $0003");
    type("travel 200");
    assert_int_equal(state_hash(), present);
}

// ---- GDB's end of a connection, beside the bench's console

typedef struct {
    Loop loop;
    Face *stub;
    int socket;
} Client;

// Takes the loop's turns by hand until the reply has come. It may follow text for GDB's user.
static const char *ask(Client *client, const char *packet, const char *wanted)
{
    static char replies[4096];
    unsigned sum = 0;
    for (const char *letter = packet; *letter; letter++)
        sum += (uint8_t)*letter;
    dprintf(client->socket, "$%s#%02x", packet, sum % 256);
    memset(replies, 0, sizeof replies);
    Debugger *debugger = client->loop.debugger;
    for (int turn = 0; turn < 1000 && !strstr(replies, wanted); turn++) {
        channels_wait(0);
        client->stub->poll(client->stub);
        bool was_running = debugger_is_running(debugger);
        debugger_tick(debugger);
        if (was_running && !debugger_is_running(debugger))
            client->stub->stopped(client->stub);
        size_t length = strlen(replies);
        recv(client->socket, replies + length, sizeof replies - 1 - length, MSG_DONTWAIT);
    }
    assert_contains(replies, wanted);
    return replies;
}

static void each_face_has_its_own_breakpoints(void **state)
{
    (void)state;
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    Client client = {{.debugger = bench_debugger()},
                     gdb_face_on(bench_debugger(), channel_adopt(ends[0])),
                     ends[1]};
    loop_add(&client.loop, client.stub);
    char insert[32];
    snprintf(insert, sizeof insert, "Z0,%x,2", value_of("Line"));
    ask(&client, insert, "$OK#");
    assert_string_equal(type("breaks"), "There are no breakpoints.\n");
    type("delete");
    assert_contains(type("break Copy"), "Breakpoint 1: ");
    assert_contains(ask(&client, "c", "$S05#"), "$O427265616b706f696e742031"); // "Breakpoint 1"
    ask(&client, "c", "$T05swbreak:;#");
    assert_int_equal(value_of("pc"), value_of("Line"));
    type("delete 1");
    assert_contains(type("continue"), "GDB's breakpoint 1 at ");
    type("break Line");
    ask(&client, "c", "$T05swbreak:;#");
    ask(&client, "D", "$OK#");
    assert_contains(type("continue"), "Breakpoint 2 at ");
    face_close(client.stub);
    close(ends[1]);
}

static void a_closed_socket_is_nobodys(void **state)
{
    (void)state;
    Listener *listener = listener_open(0, &(Error){""});
    unsigned port = listener_port(listener);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int client = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(client, (struct sockaddr *)&address, sizeof address), 0);
    getsockname(client, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    assert_true(peer_is_this_user(address.sin_addr.s_addr, ntohs(address.sin_port), port));
    close(client);
    assert_false(peer_is_this_user(address.sin_addr.s_addr, ntohs(address.sin_port), port));
    listener_close(listener);
}

static void stops_and_breakpoints_are_json(void **state)
{
    (void)state;
    scratch_write_text("script", "watch Target\ncontinue\nhelp quit\n");
    const char *text = shell("ocsemu debug " SUBJECT " --from 2 --json --script script").out_text;
    assert_contains(
        text, "{\"type\":\"breakpoint\",\"owner\":\"console\",\"number\":1,\"kind\":\"write\"");
    assert_contains(text,
                    "\n{\"type\":\"stop\",\"kind\":\"break\",\"text\":\"Watch 1: the blitter");
    assert_contains(text, "\"unit\":\"blitter\",\"beam\":{\"frame\":2,");
    assert_contains(text, "\"channel\":\"blitter D\",\"size\":2,\"value\":4097}");
    assert_contains(text, "\n{\"type\":\"text\",\"text\":\"  q   quit\\n");
}

static void the_registers_after_the_colours_are_their_own(void **state)
{
    (void)state;
    assert_int_equal(value_of("beamcon0"), 0x20);
}

static void a_backslash_divides_folders(void **state)
{
    (void)state;
    expect_status(0, shell("mkdir out"));
    type("save out\\text.bin Text 6");
    assert_string_equal(scratch_read_text("out/text.bin"), "needle");
}

int main(void)
{
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        BENCH_TEST(no_tick_runs_more_than_a_frame),
        BENCH_TEST(an_edit_is_not_told_to_an_observer_that_has_left),
        BENCH_TEST(an_interrupt_ends_a_search_where_it_has_come),
        BENCH_TEST(each_face_has_its_own_breakpoints),
        cmocka_unit_test(a_closed_socket_is_nobodys),
        SCRATCH_TEST(stops_and_breakpoints_are_json),
        BENCH_TEST(the_registers_after_the_colours_are_their_own),
        BENCH_TEST(a_backslash_divides_folders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
