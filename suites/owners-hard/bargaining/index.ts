import depotLease from "./depot-lease/task.ts";
import disputedAccount from "./disputed-account/task.ts";
import ingredientOrders from "./ingredient-orders/task.ts";
import softwareRenewal from "./software-renewal/task.ts";
import surplusStock from "./surplus-stock/task.ts";

export default [ingredientOrders, softwareRenewal, surplusStock, depotLease, disputedAccount];
