# C types for bound.py. board.pxd explains the notation.
cimport cython
from cpmodel.dfs.board cimport Board
from cpmodel.dfs.node cimport Pricing
from cpmodel.dfs.prices cimport Prices

cdef int PLAIN_COMPLETIONS, PLAIN_NODES, FIRST_BUDGET
cdef double ROOT_HOTTEST, ROOT_COLDEST, SURE_SHARE, DOUBTFUL_SHARE
cdef double FAILURES_TO_DOUBLE, BELOW_ANY_MERIT

cdef class Bound(Pricing):
    cdef long long[81] failures
    cdef long long branchings, restart_at_node
    cdef double ideal_share

    @cython.locals(board=Board, budget=cython.longlong, finished=bint, restarts=int)
    cpdef run(self, puzzle)

    @cython.locals(hottest=double, coldest=double, bound=double)
    cdef bint search_from_root(self, Board root, long long budget, double ideal_share)

    @cython.locals(weight=cython.longlong)
    cdef double mean_size_of_weights(self)

    @cython.locals(candidate=int, cell=int, digit=int, branchings_before=cython.longlong,
                   child=Board, finished=bint)
    cdef bint branch(self, Board board, double bound, bint at_root)

    @cython.locals(chosen=int, most_merit=double, candidate=int, cell=int, merit=double)
    cdef int choose_candidate(self, Board board) noexcept

    @cython.final
    @cython.locals(nearness=double, merit=double)
    cdef double merit(self, int cell, double share) noexcept
