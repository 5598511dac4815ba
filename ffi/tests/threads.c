// Bad requests, several threads on one engine and on their own, and a search that is stopped.

#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "ddz.h"

enum { THREADS = 4, ROUNDS = 20 };

static atomic_int finished;

static void expect(const DdzEngine *engine, const char *request, const char *part) {
    char *reply = ddz_request(engine, request);
    if (!strstr(reply, part)) fprintf(stderr, "no %s in %s\n", part, reply);
    assert(strstr(reply, part));
    ddz_reply_free(reply);
}

static void *ask_both(void *shared) {
    DdzEngine *own = ddz_engine_new(1, 8);
    for (int round = 0; round < ROUNDS; round++) {
        const DdzEngine *engine = round % 2 ? own : shared;
        expect(engine, "{\"op\":\"solve\",\"hands\":[\"3KK2\",\"4AA\"]}", "\"winning\":[\"3\"]");
        expect(engine, "{\"op\":\"solve\",\"hands\":[\"34\",\"AA\"]}", "\"result\":\"lose\"");
        expect(engine, "{\"op\":\"split\",\"hand\":\"3 4 小王 大王\"}", "\"count\":3");
    }
    expect(own, "{\"op\":\"solve\",\"hands\":[\"332222\",\"4455667\"],\"goal\":\"points\"}",
           "\"value\":2");
    expect(own, "{\"op\":\"solve\",\"hands\":[\"37\",\"4A\"],\"handicap\":1,\"wild\":7}",
           "\"37=33\"");
    expect(own, "{\"op\":\"bid\",\"hand\":\"3456789TJQKA222BR\"}", "\"win\":");
    ddz_engine_free(own);
    return NULL;
}

// Solving every move of a whole deal takes far longer than a stop takes to come.
static void *search_long(void *engine) {
    expect(engine,
           "{\"op\":\"solve\",\"all\":true,\"hands\":[\"334456889JJQQAAA22BR\","
           "\"334566679TTTJQQKK\",\"4557778899TJKKA22\"]}",
           "\"unknown\":[\"");
    finished = 1;
    return NULL;
}

int main(void) {
    DdzEngine *engine = ddz_engine_new(0, 0);

    expect(engine, NULL, "\"code\":\"not-an-object\"");
    expect(engine, "{\"op\":\"\xff\"}", "\"code\":\"not-json\"");
    expect(engine, "{\n\"id\": [1,\n2], \"op\": \"\\u0000\"}", "{\"id\":[1,2],\"error\"");
    assert(ddz_request(NULL, "{}") == NULL);
    ddz_stop(NULL);
    ddz_reply_free(NULL);
    ddz_engine_free(NULL);

    pthread_t threads[THREADS];
    assert(pthread_create(&threads[0], NULL, search_long, engine) == 0);
    while (!finished) {
        ddz_stop(engine);
        sched_yield();
    }
    pthread_join(threads[0], NULL);

    for (int i = 0; i < THREADS; i++) assert(!pthread_create(&threads[i], NULL, ask_both, engine));
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);

    ddz_engine_free(engine);
    puts("ok");
    return 0;
}
