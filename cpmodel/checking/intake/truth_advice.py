"""Advice for the places where Python asked whether a variable or a comparison is true.

The error is the same for `if`, `and`, `max` and the rest, and one line may hold several of them.
But a traceback has the columns of the expression that was running, and the syntax tree says what
that expression is.
"""

import ast
import linecache
import traceback

FOR_IF = "For `if`, use a boolean b and model.add(...).only_enforce_if(b)."
FOR_NOT = "For `not`, write ~b. Replace a comparison by its opposite: not x < 3 is x >= 3."
FOR_CHAIN = "Write a chain such as a <= x <= b as two constraints."
FOR_IN = "For `in`, use add_allowed_assignments, and for `not in`, use add_forbidden_assignments."
FOR_ANYTHING = "Write it with constraints instead."
FOR_MAX = "For `max` or `min`, use add_max_equality or add_min_equality on a variable."
FOR_A_TABLE = "This takes a list of variables and a list of rows, as in [x] and [[1], [2]]."
FOR_CALL_OF = {
    "max": FOR_MAX,
    "min": FOR_MAX,
    "add": (
        "model.add takes one comparison. Call it for each item of an array, and to make a "
        "boolean true, write model.add(b == 1)."
    ),
    "addelement": "Are the arguments in the right order? It is add_element(index, items, target).",
    "addallowedassignments": FOR_A_TABLE,
    "addforbiddenassignments": FOR_A_TABLE,
}

# The right way to say `and` or `or` depends on the method that it was passed to. If it is only part
# of the argument, as in `not (a and b)`, it needs a boolean of its own: the advice for ANYWHERE.
ANYWHERE = ""
FOR_A_LIST = "Pass a list of booleans, as in [a, b]."
FOR_AND = {
    "add": (
        "For `and` or `all`, add each part as a constraint of its own. If the parts are booleans, "
        "use add_bool_and([a, b])."
    ),
    "onlyenforceif": "For `and` or `all`, pass a list of booleans: only_enforce_if([a, b]).",
    "addbooland": FOR_A_LIST,
    ANYWHERE: (
        "For `and` or `all`, make a boolean c, and tie it to a boolean for each part: "
        "add_bool_and([a, b]).only_enforce_if(c), and add_bool_or([~a, ~b]).only_enforce_if(~c)."
    ),
}
FOR_OR = {
    "add": "For `or` or `any`, give each part a boolean and use add_bool_or.",
    "onlyenforceif": "For `or` or `any`, add the constraint with only_enforce_if once per part.",
    "addboolor": FOR_A_LIST,
    ANYWHERE: (
        "For `or` or `any`, make a boolean c, and tie it to a boolean for each part: "
        "add_bool_or([a, b]).only_enforce_if(c), and add_bool_and([~a, ~b]).only_enforce_if(~c)."
    ),
}


def advice_on_truth(frame: traceback.FrameSummary) -> str:
    """Return what to write instead of the expression whose truth Python asked for."""
    nodes = enclosing_nodes(frame)
    if is_part_of_a_test(nodes):
        return FOR_IF
    # Python 3.11 points at the whole of `a and b`, and later versions may point at `a`.
    for depth, node in enumerate(nodes[:2]):
        around = nodes[depth + 1 : depth + 2]
        match node:
            case ast.BoolOp(ast.And()) | ast.BinOp(op=ast.BitAnd()) | ast.Call(ast.Name("all")):
                return advice_on_logic(FOR_AND, around)
            case ast.BoolOp(ast.Or()) | ast.BinOp(op=ast.BitOr()) | ast.Call(ast.Name("any")):
                return advice_on_logic(FOR_OR, around)
            case ast.UnaryOp(op=ast.Not()):
                return FOR_NOT
            case ast.Compare(ops=[ast.In() | ast.NotIn()]):
                return FOR_IN
            case ast.Compare(ops=[_, _, *_]):
                return FOR_CHAIN
            case ast.Call():
                return FOR_CALL_OF.get(name_called(node), FOR_ANYTHING)
    return FOR_ANYTHING


def advice_on_logic(by_method: dict[str, str], around: list[ast.AST]) -> str:
    """Return the advice for an `and` or an `or`. `around` has the expression that holds it."""
    match around:
        case [ast.Call() as call] if name_called(call) in by_method:
            return by_method[name_called(call)]
    return by_method[ANYWHERE]


def is_part_of_a_test(nodes: list[ast.AST]) -> bool:
    """Return whether the innermost node decides an `if` or a `while`, directly or through logic."""
    for node in nodes:
        if isinstance(node, ast.If | ast.IfExp | ast.While):
            return True
        if isinstance(node, ast.ListComp | ast.GeneratorExp | ast.SetComp | ast.DictComp):
            return any(loop.ifs for loop in node.generators)
        if not isinstance(node, ast.BoolOp | ast.UnaryOp | ast.Compare | ast.Name | ast.Subscript):
            return False
    return False


def enclosing_nodes(frame: traceback.FrameSummary) -> list[ast.AST]:
    """Return the expression that was running, and each one around it, out to the statement."""
    if frame.colno is None:
        return []
    start = (frame.lineno, frame.colno)
    end = (frame.end_lineno, frame.end_colno)
    nodes: list[ast.AST] = []
    for node in ast.walk(syntax_tree(frame.filename)):  # from the outside in
        if isinstance(node, ast.expr | ast.stmt):
            starts_before = (node.lineno, node.col_offset) <= start
            if starts_before and end <= (node.end_lineno, node.end_col_offset):
                nodes.insert(0, node)
    return nodes


def syntax_tree(file: str) -> ast.Module:
    """Parse the file. The tree is empty if the file is not plain Python."""
    try:
        return ast.parse("".join(linecache.getlines(file)))
    except SyntaxError:  # a notebook's cell may hold more than Python
        return ast.parse("")


def name_called(call: ast.Call) -> str:
    """Return the function's plain name, as "addboolor" for both add_bool_or and AddBoolOr."""
    return ast.unparse(call.func).rpartition(".")[2].lower().replace("_", "")
