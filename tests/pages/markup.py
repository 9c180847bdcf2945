"""Small pages in doc-gen4's markup.

In their Lean, `‹text|Full.name›` is a link into Mathlib, `‹text|Full.name|Module›` a link to
another module, and `⟪…⟫` a subterm.
"""

import re
from html import escape


def code(text):
    def link(found):
        shown, name, *module = found[1].split("|")
        return f'<a href="../././{(module or ["Mathlib/Basic"])[0]}.html#{name}">{shown}</a>'

    spans = escape(text, quote=False).replace("⟪", '<span class="fn">').replace("⟫", "</span>")
    return re.sub("‹(.*?)›", link, spans)


def declaration(kind, name, binders, type_, *, equations=(), members=(), doc="", sorried=False):
    source = '<a href="https://example.org/Demo/Dice.lean#L3-L4">source</a>'
    listed = "".join(f'<li class="equation">{code(each)}</li>' for each in equations)
    member = (
        '<li class="constructor">{}<div class="inductive_ctor_doc"><p>Some text.</p></div></li>'
        if kind == "inductive"
        else '<li class="structure_field"><div class="structure_field_info">{}</div></li>'
    )
    return (
        f'<div class="decl{" sorried" * sorried}" id="{name}"><div class="{kind.split()[-1]}">'
        f'<div class="gh_link">{source}</div><div class="decl_header">'
        f'<span class="decl_kind">{kind}</span>\n<span class="decl_name">{name}</span>'
        f'<span class="decl_args">\n{code(binders)}</span><span class="decl_args"> :</span>'
        f'<div class="decl_type">{code(type_)}</div></div>{doc}'
        f'<ul class="members">{"".join(member.format(code(each)) for each in members)}</ul>'
        f'<details><summary>Equations</summary><ul class="equations">{listed}</ul></details>'
        "</div></div>"
    )


def theorem(binders, type_, name="claim", **parts):
    return declaration("theorem", name, binders, type_, **parts)


def page(*declarations, module="Demo.Dice"):
    body = "\n".join(declarations)
    head = f'<head><meta charset="UTF-8"></meta><title>{module}</title></head>'
    return f"<html>{head}<body><main>\n{body}\n</main></body></html>".encode()
