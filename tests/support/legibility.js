// What makes the page hard to read at its present size. It is evaluated in the page, and gives one line for each fault.
() => {
  const SLACK = 1.5;
  const NUMBER = /(?<![\p{L}\d])[+−=]?\d+(?:[.:]\d+)*(?:st|nd|rd|th)?(?![\p{L}\d])/gu;
  const SHORT_WORD = /(?<![\p{L}\d])\p{L}{2,10}(?![\p{L}\d])/gu;
  const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
  const NAME_OR_WORD = /[\u0590-\u08ff]+(?: [\u0590-\u08ff]+)*|[A-Za-z\d]+/g;

  const faults = new Set();
  const styles = new Map();
  const styleOf = (element) => styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const labelOf = (element) => [element.localName, ...element.classList].join(".");
  const report = (fault, element, text) => {
    const words = text.trim().replace(/\s+/g, " ").slice(0, 50);
    faults.add(`${fault}: "${words}" in ${labelOf(element.parentElement ?? element)} > ${labelOf(element)}`);
  };

  function boxesOf(node, start = 0, length = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, start + length);
    return [...range.getClientRects()].filter((box) => box.width > 0.5);
  }

  const middleOf = (box) => box.top + box.height / 2;
  const shareALine = (one, other) => middleOf(one) > other.top && middleOf(one) < other.bottom;
  const isInline = (element) => ["inline", "contents"].includes(styleOf(element).display);
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen");

  function* boxesAround(node) {
    for (let element = node.parentElement; element !== document.body; element = element.parentElement) {
      if (!isInline(element)) yield element;
      if (styleOf(element).position === "fixed") return;
    }
  }

  function shownTexts() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) {
      const { data, parentElement } = walker.currentNode;
      if (data.trim() && !parentElement.closest("select, textarea, svg") && isShown(parentElement)) {
        texts.push(walker.currentNode);
      }
    }
    return texts;
  }

  function findScrolling() {
    const page = document.documentElement;
    if (page.scrollWidth > page.clientWidth) faults.add("scrolls sideways: the page");
    for (const element of document.body.querySelectorAll(":not(input, select, textarea)")) {
      const scrolls = ["auto", "scroll"].includes(styleOf(element).overflowX);
      if (scrolls && element.scrollWidth > element.clientWidth + 1) {
        report("scrolls sideways", element, element.textContent);
      }
    }
  }

  // An address or a hash may break anywhere.
  function findBreaks(node) {
    if (node.parentElement.closest("code") || node.data.includes("://") || boxesOf(node).length < 2) return;
    for (const [fault, pattern] of [["a number wraps", NUMBER], ["a word breaks", SHORT_WORD]]) {
      for (const match of node.data.matchAll(pattern)) {
        const boxes = boxesOf(node, match.index, match[0].length);
        if (boxes.some((box) => !shareALine(box, boxes[0]))) report(fault, node.parentElement, match[0]);
      }
    }
  }

  // A name may end in an ellipsis once it has had two lines, but one line is too few.
  const mayBeShortened = (element) => Number(styleOf(element).webkitLineClamp) >= 2;

  function findCuts(node) {
    const lines = boxesOf(node);
    let canScroll = false;
    for (const element of boxesAround(node)) {
      if (mayBeShortened(element)) return;
      const { overflowX, overflowY, borderTopWidth } = styleOf(element);
      const edge = element.getBoundingClientRect();
      canScroll ||= ["auto", "scroll"].includes(overflowY);
      const hasFloor = !canScroll && (overflowY !== "visible" || borderTopWidth !== "0px");
      const tooWide = lines.some((line) => line.left < edge.left - SLACK || line.right > edge.right + SLACK);
      const tooTall = lines.some((line) => {
        return middleOf(line) - line.height / 4 < edge.top || middleOf(line) + line.height / 4 > edge.bottom;
      });
      if (tooWide || (hasFloor && tooTall)) {
        return report(overflowX === "visible" ? "spills out" : "cut off", element, node.data);
      }
    }
  }

  // Along a line of English, each word, number and name must stand to the right of the one before it.
  function findScrambles(texts) {
    const paragraphs = Map.groupBy(texts, (node) => boxesAround(node).next().value);
    for (const [paragraph, nodes] of paragraphs) {
      if (!nodes.some((node) => RIGHT_TO_LEFT.test(node.data))) continue;
      const english = nodes.filter((node) => styleOf(node.parentElement).direction === "ltr");
      const words = english.flatMap((node) => {
        return [...node.data.matchAll(NAME_OR_WORD)].map(({ 0: text, index }) => {
          return { text, boxes: boxesOf(node, index, text.length) };
        });
      });
      words.slice(1).forEach((word, at) => {
        const before = words[at];
        const isBehind = (box) => before.boxes.some((other) => shareALine(box, other) && box.left < other.left);
        if (word.boxes.some(isBehind)) report("out of order", paragraph, `${before.text} ${word.text}`);
      });
    }
  }

  findScrolling();
  const texts = shownTexts();
  texts.forEach(findBreaks);
  texts.forEach(findCuts);
  findScrambles(texts);
  return [...faults];
}
