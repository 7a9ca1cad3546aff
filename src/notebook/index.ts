export { formatEstimate, formatNumber, formatP } from "./display/format";
export { say, show, showHtml, showProgress, showText } from "./display/show";
