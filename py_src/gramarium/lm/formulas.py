"""A rule's formula in symbols, made by running the rule itself on terms."""

from dataclasses import dataclass

from gramarium.lm.levels import KatzLevel, symbolic_context, symbolic_count, symbolic_rule
from gramarium.lm.rules import Katz, ModifiedDiscounting, Rule, Totals
from gramarium.lm.terms import Symbol, Term, term


@dataclass(frozen=True)
class RuleFormula:
    order: int
    whole: str  # all three are TeX
    kept: str
    passed: str
    parameters: list[Symbol]
    legend: list[Symbol]  # their values mean nothing


def rule_formula(rule: Rule, order: int, continuation: bool, flat: bool) -> RuleFormula:
    named, context = symbolic_rule(rule), symbolic_context(Totals(1, 1, 1, 0))
    kept, passed = (
        term(named.own(symbolic_count(1, continuation), context)),
        term(named.passed(context)),
    )
    if isinstance(rule, Katz):
        passed = term(KatzLevel.spread(passed, 0.0))
    parameters = [value.leaves[0] for value in vars(named).values() if isinstance(value, Term)]
    kept_tex = kept.symbols
    if isinstance(rule, Katz | ModifiedDiscounting):
        # The count picks the parameter, and the formula above was made with a count of 1.
        kept_tex = kept_tex.replace("_1", "_c")

    given = r"w \mid h" if order > 1 else "w"
    size = next((each.tex for each in parameters if each.tex == "B"), "V")
    shorter = rf"\frac{{1}}{{{size}}}" if flat or order == 1 else rf"P_{{{order - 1}}}(w \mid h')"
    shorter = shorter.replace(r" \mid h'", "") if order == 2 else shorter
    rest = rf"\text{{passed}} \cdot {shorter}"
    if rule.backs_off:
        whole = rf"\begin{{cases}} \text{{kept}} & c > 0 \\ {rest} & c = 0 \end{{cases}}"
    else:
        whole = rf"\text{{kept}} + {rest}" if passed.leaves else kept_tex
    return RuleFormula(
        order,
        f"P_{{{order}}}({given}) = {whole}",
        kept_tex if passed.leaves else "",
        passed.symbols if passed.leaves else "",
        parameters,
        list({each.tex: each for each in kept.leaves + passed.leaves}.values()),
    )
