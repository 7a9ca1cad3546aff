export { formatEstimate, formatNumber, formatP } from "./display/format";
export { showMap, type MapCell } from "./display/map";
export { say, show, showHtml, showProgress, showText } from "./display/show";
