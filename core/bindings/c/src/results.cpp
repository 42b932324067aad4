#include "results.hpp"

using namespace choque::c_api;

void choque::c_api::throw_uncreated_result() {
    throw_invalid_argument("result", "a struct with no arrays", "one from its create function");
}

choque_error choque_move_result_create(choque_move_result** result) {
    return call_guarded(__func__, [&] {
        choque_move_result*& output = dereference(result, "result");
        output = new MoveResultStorage;
    });
}

void choque_move_result_destroy(choque_move_result* result) {
    delete static_cast<MoveResultStorage*>(result);
}

choque_error choque_query_result_create(choque_query_result** result) {
    return call_guarded(__func__, [&] {
        choque_query_result*& output = dereference(result, "result");
        output = new QueryResultStorage;
    });
}

void choque_query_result_destroy(choque_query_result* result) {
    delete static_cast<QueryResultStorage*>(result);
}
