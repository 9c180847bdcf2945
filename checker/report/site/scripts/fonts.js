// Without a maths font, brackets do not stretch. The style sheet then makes up for that font.

const probe = document.body.appendChild(document.createElement("div"));
probe.innerHTML = '<math><mo>(</mo><mspace height="50px" depth="50px"/></math>';
document.body.classList.toggle("no-maths-font", probe.querySelector("mo").getBoundingClientRect().height < 50);
probe.remove();
