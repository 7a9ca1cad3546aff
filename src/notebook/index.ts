export { counted, formatEstimate, formatNumber, formatP, formatPercent, formatRange } from "../display/format";
export { showMap, type MapCell } from "./cells/map";
export { need } from "./cells/need";
export { headline, say, show, showHtml, showProgress, showText } from "./cells/show";
export { rowsOf } from "../display/frame";
